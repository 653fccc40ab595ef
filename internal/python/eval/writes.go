package eval

import (
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
)

// writers are the functions and methods of the standard library, by their last name, that may make a file
// or change the working directory.
var writers = []string{
	"write", "writelines", "write_text", "write_bytes", "touch", "mkdir", "makedirs", "chdir", "dump", "extractall", "urlretrieve",
	"copyfile", "copy2", "copytree", "move", "make_archive", "unpack_archive", "ZipFile",
	"system", "run", "call", "check_call", "check_output", "Popen",
}

// mayWriteFiles reports whether a file has a call that looks as if it makes files. It goes by the names alone,
// since a wrong yes only keeps a rule quiet.
func mayWriteFiles(calls []*syntax.Call) bool {
	return slices.ContainsFunc(calls, func(c *syntax.Call) bool {
		if method, ok := c.Func.(*syntax.Attribute); ok && syntax.LastName(method.Value) == "shutil" {
			return true
		}
		return slices.Contains(writers, syntax.LastName(c.Func))
	})
}
