package syntax

import (
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
)

// codecNames has a line for each supported encoding: its IANA name, then the names that Python
// knows it by.
const codecNames = `US-ASCII ascii 646 us us_ascii ansi_x3.4_1968 ansi_x3_4_1968 cp367 ibm367 iso646_us
ISO-8859-1 latin_1 latin1 latin l1 iso8859_1 iso8859 8859 cp819 ibm819 iso_8859_1_1987 iso_ir_100
ISO-8859-2 iso8859_2 latin2 l2
ISO-8859-3 iso8859_3 latin3 l3
ISO-8859-4 iso8859_4 latin4 l4
ISO-8859-5 iso8859_5 cyrillic
ISO-8859-6 iso8859_6 arabic
ISO-8859-7 iso8859_7 greek greek8
ISO-8859-8 iso8859_8 hebrew
ISO-8859-9 iso8859_9 latin5 l5
ISO-8859-10 iso8859_10 latin6 l6
ISO-8859-13 iso8859_13 latin7 l7
ISO-8859-14 iso8859_14 latin8 l8
ISO-8859-15 iso8859_15 latin9 l9
ISO-8859-16 iso8859_16 latin10 l10
windows-874 cp874
windows-1250 cp1250 1250
windows-1251 cp1251 1251
windows-1252 cp1252 1252
windows-1253 cp1253 1253
windows-1254 cp1254 1254
windows-1255 cp1255 1255
windows-1256 cp1256 1256
windows-1257 cp1257 1257
windows-1258 cp1258 1258
IBM437 cp437 437
IBM850 cp850 850
IBM852 cp852 852
IBM855 cp855 855
IBM00858 cp858 858 ibm858
IBM860 cp860 860
IBM862 cp862 862
IBM863 cp863 863
IBM865 cp865 865
IBM866 cp866 866
KOI8-R koi8_r
KOI8-U koi8_u
macintosh mac_roman macroman
Shift_JIS shiftjis sjis s_jis cp932 932 ms932 mskanji ms_kanji
EUC-JP eucjp ujis u_jis
EUC-KR euckr korean ksc5601 ks_c_5601 ks_c_5601_1987 ksx1001 cp949 949 ms949 uhc
GBK cp936 936 ms936 gb2312 gb2312_80 gb2312_1980 chinese euc_cn euccn
GB18030 gb18030_2000
Big5 big5_tw csbig5 cp950 950 ms950`

// lookupCodec returns nil for an encoding that is not supported.
func lookupCodec(name string) encoding.Encoding {
	name = codecKey(name)
	for line := range strings.Lines(codecNames) {
		names := strings.Fields(line)
		if name == codecKey(names[0]) || slices.Contains(names[1:], name) {
			codec, _ := ianaindex.IANA.Encoding(names[0])
			return codec
		}
	}
	return nil
}

func isUTF8(name string) bool {
	return slices.Contains([]string{"utf_8", "utf8", "utf", "u8", "cp65001"}, codecKey(name))
}

// codecKey evens out the spellings of a name. As Python does, it drops what Emacs adds to UTF-8 and
// Latin-1, as in "utf-8-unix".
func codecKey(name string) string {
	name = strings.ReplaceAll(strings.ToLower(name), "-", "_")
	for _, base := range []string{"latin_1", "iso_8859_1", "iso_latin_1"} {
		if strings.HasPrefix(name+"_", base+"_") {
			return "latin_1"
		}
	}
	if strings.HasPrefix(name, "utf_8_") {
		return "utf_8"
	}
	return name
}
