package eval

import (
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/python/index"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// ModelsFrom returns those of Models that belong to the program which starts at entry.
func (p *Program) ModelsFrom(entry *index.Source) []*model.Program {
	return slices.DeleteFunc(p.Models(entry), func(m *model.Program) bool { return m.Entry != entry.Path })
}

// FilesFrom returns entry and the files that it may import, at any remove. It evaluates nothing.
func (p *Program) FilesFrom(entry *index.Source) []*index.Source {
	type query *index.Source
	return Cached(p, query(entry), func() []*index.Source {
		files, seen := []*index.Source{entry}, map[*index.Source]bool{entry: true}
		for i := 0; i < len(files); i++ {
			for _, imported := range p.importedBy(files[i]) {
				if !seen[imported] {
					files, seen[imported] = append(files, imported), true
				}
			}
		}
		return files
	})
}

func (p *Program) importedBy(s *index.Source) []*index.Source {
	type query *index.Source
	return Cached(p, query(s), func() (sources []*index.Source) {
		var paths []string
		for _, i := range s.Outline().Imports {
			paths = append(paths, p.imports.Runs(s.Path, i)...)
		}
		for _, lookup := range s.Outline().Lookups {
			loaded, _ := p.imports.Loads(s.Path, lookup)
			paths = append(paths, loaded...)
		}
		for _, path := range paths {
			if source := p.source(path); source != nil {
				sources = append(sources, source)
			}
		}
		return sources
	})
}

// HiddenExport returns a place from which the program at entry may export something that its models lack, or nil.
func (p *Program) HiddenExport(entry *index.Source) *model.Location {
	type query *index.Source
	for _, s := range p.FilesFrom(entry) {
		if n := Cached(p, query(s), func() *model.Location { return p.hiddenExportIn(s) }); n != nil {
			return n
		}
	}
	return nil
}

func (p *Program) hiddenExportIn(s *index.Source) (found *model.Location) {
	at := func(n syntax.Node) *model.Location { return &model.Location{Path: s.Path, Span: n.Range(), Node: n} }
	if len(s.Tree.Errors) > 0 {
		return at(s.Tree)
	}
	for _, stmt := range s.ImportStatements() {
		for _, alias := range stmt.Names {
			if i, ok := index.ImportOf(alias); ok && p.mayExport(s, i) {
				return at(alias)
			}
		}
	}
	for _, c := range s.Calls() {
		name, isName := c.Func.(*syntax.Name)
		lookup, isLookup := s.LookupAt(c)
		if isName && (name.Text == "exec" || name.Text == "eval") || syntax.LastName(c.Func) == "get_root_resource" ||
			isLookup && (!lookup.Whole || p.mayExport(s, index.Import{Module: lookup.Module})) ||
			slices.ContainsFunc(c.Args, func(arg *syntax.Arg) bool { return syntax.LastName(arg.Value) == "export" }) {
			return at(c)
		}
	}
	return nil
}

// mayExport reports whether an import brings in code that is not evaluated, and that may know Pulumi.
func (p *Program) mayExport(from *index.Source, i index.Import) bool {
	if paths := p.imports.Runs(from.Path, i); len(paths) > 0 || i.Level > 0 {
		return len(paths) == 0 && i.Name != "" && len(i.Module) > 0 || slices.ContainsFunc(paths, func(path string) bool { return p.source(path) == nil })
	}
	top := i.Module[0]
	return top != "pulumi" && !strings.HasPrefix(top, "pulumi_") && !strings.HasPrefix(top, "pulumiverse_") &&
		p.host.Catalog(from.Path).Package(top) == nil && !slices.Contains(withoutPulumi, top)
}

// withoutPulumi are libraries that are known not to call Pulumi: sys.stdlib_module_names, and then popular packages.
var withoutPulumi = strings.Fields(`
	__future__ __main__ abc aifc annotationlib argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii
	bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
	compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm
	decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch
	fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http imaplib
	imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap
	marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode
	operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath
	pprint profile pstats pty pwd py_compile pyclbr pydoc pyexpat queue quopri random re readline reprlib resource rlcompleter
	sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3
	sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig
	syslog tabnanny tarfile telnetlib tempfile termios textwrap threading time timeit tkinter token tokenize tomllib trace
	traceback tracemalloc tty turtle types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser
	winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo

	ansible attr attrs azure bcrypt boltons boto3 botocore bs4 cachetools cerberus certifi click cloudflare colorama
	cryptography dacite dateutil deepmerge docker dotenv git github gitlab google googleapiclient hcl hcl2 httpx httpx2 humps
	hvac inflection jinja2 jmespath jsonschema jwt kubernetes loguru marshmallow more_itertools msgspec mypy_extensions nacl
	netaddr numpy omegaconf OpenSSL orjson packaging pandas paramiko parliament parver passlib pathspec pendulum psycopg
	psycopg2 pydantic pydantic_core pydantic_settings pymysql pytest pytz redis requests rich ruamel semver sentry_sdk
	setuptools six slugify sqlalchemy structlog tabulate tenacity toml tomli tomli_w tomlkit tqdm typeguard typer
	typing_extensions urllib3 xmltodict yaml`)
