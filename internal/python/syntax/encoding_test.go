package syntax

import (
	"bytes"
	"strings"
	"testing"
)

// Each file decodes to a text that ends as given.
var decodable = map[string]string{
	"":                                    "",
	"é\r\nb\rc":                           "é\r\nb\rc",
	"\xef\xbb\xbfa":                       "a",
	"\xef\xbb\xbf# coding: UTF-8-unix\né": "é",
	"# -*- coding: latin-1 -*-\n\xe9\x80": "é\u0080",
	"#!/bin/python\r\n# vim: fileencoding=cp1252\n\x80": "€",
	"\n# coding=Shift_JIS\n\x95\x5c":                    "表",
	"a\n# coding: latin-1\né":                           "é",
	"\n\n# coding: latin-1\né":                          "é",
}

func TestDecode(t *testing.T) {
	for data, want := range decodable {
		text, form, err := Decode([]byte(data))
		if err != nil || !strings.HasSuffix(text, want) || strings.HasPrefix(text, byteOrderMark) {
			t.Errorf("%q: got %q, %v", data, text, err)
		}
		if back, err := form.Encode(text); string(back) != data {
			t.Errorf("%q: written back as %q, %v", data, back, err)
		}
	}
}

func TestDecodeNamesTheCause(t *testing.T) {
	for data, want := range map[string]string{
		"\xff\xfea\x00":                 "UTF-16",
		"\xff\xfe\x00\x00a\x00\x00\x00": "UTF-32",
		"a\nb\x00":                      "line 2: a NUL byte",
		"a\r\n\r\n# \xe9":               "line 3: byte 0xE9 is not UTF-8",
		"\n# coding: klingon":           "line 2: the encoding klingon",
		"\xef\xbb\xbf# coding: latin-1": "byte order mark",
		"# coding: ascii\n\xe9":         "line 2: byte 0xE9 is not ascii",
		"# coding: cp1252\n\n\x81":      "line 3: byte 0x81 is not cp1252",
		"# coding: cp932\n\x87\x90":     "line 2: byte 0x87", // one of two spellings of ≒
	} {
		if _, _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func TestEncodeRefusesWhatItCannotWrite(t *testing.T) {
	_, err := Form{Encoding: "latin-1"}.Encode("é\n€")
	if err == nil || err.Error() != "line 2: '€' cannot be written in latin-1" {
		t.Errorf("got %v", err)
	}
}

func TestCodecNamesArePythons(t *testing.T) {
	for _, name := range strings.Fields(codecNames) {
		if lookupCodec(name) == nil {
			t.Errorf("%s has no codec", name)
		}
	}
	const unknown = `
import codecs, sys
for line in sys.stdin:
    for name in line.split()[1:]:
        try:
            codecs.lookup(name)
        except LookupError:
            print(name)`
	if out := runPython(t, codecNames, "-c", unknown); len(out) > 0 {
		t.Errorf("Python does not know %s", out)
	}
}

func FuzzDecode(f *testing.F) {
	for data := range decodable {
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, form, err := Decode(data)
		if err != nil {
			return
		}
		if back, err := form.Encode(text); !bytes.Equal(back, data) || invalidUTF8(text) >= 0 {
			t.Errorf("%q is written back as %q, %v", text, back, err)
		}
	})
}
