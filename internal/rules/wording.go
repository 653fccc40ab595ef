package rules

import (
	"regexp"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/model"
)

// nameOf returns the name by which the program knows a property.
func (in *Inputs) nameOf(p *catalog.Property) string {
	if in.Program.WireNames {
		return p.Wire
	}
	return p.Name
}

func (in *Inputs) typeName(t *catalog.Type) string {
	if in.Program.WireNames {
		return t.WireString()
	}
	return t.String()
}

// optionName returns the name by which the program knows an option of the model.
func (in *Inputs) optionName(key string) string {
	if in.Program.WireNames {
		return camelCase(key)
	}
	return key
}

// withoutSDK has the words for what the rules say in the terms of an SDK.
var withoutSDK = strings.NewReplacer(
	"the program raises", "the deployment fails", "this call raises", "the deployment fails", "and raises for", "and not",
	"is None", "is null", "a dict", "an object", "an Output", "an output", "takes no argument", "has no input",
	"For an earlier name, use Alias.", "For an earlier name, write name: before it.", "an Alias or a URN", "an object or a URN",
	"an instance of CustomTimeouts", "an object", "an instance of ", "a value of the type ", ", with a transform if need be", "",
	"Put a FileAsset in an AssetArchive", "Put an fn::fileAsset in an fn::assetArchive", "AssetArchive", "fn::assetArchive",
	"FileArchive", "fn::fileArchive", "FileAsset", "fn::fileAsset", "StringAsset", "fn::stringAsset", "RemoteAsset", "fn::remoteAsset",
)

var quotedText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// reword puts the findings in the terms of a program that uses no SDK. The rules and the tables of package
// knowledge name a property in snake_case and in quotes. What the program itself writes stays as it is.
func (p *Pass) reword() {
	if len(p.result.findings) == 0 {
		return
	}
	wire := p.wireNames()
	reword := func(message string) string {
		var b strings.Builder
		done := 0
		for _, at := range quotedText.FindAllStringIndex(message, -1) {
			names := strings.Split(message[at[0]+1:at[1]-1], ".")
			for i, name := range names {
				if other, ok := wire[name]; ok {
					names[i] = other
				}
			}
			b.WriteString(withoutSDK.Replace(message[done:at[0]]) + `"` + strings.Join(names, ".") + `"`)
			done = at[1]
		}
		return b.String() + withoutSDK.Replace(message[done:])
	}
	for _, findings := range p.result.findings {
		for _, f := range findings {
			f.Message = reword(f.Message)
			for i := range f.Fixes {
				f.Fixes[i].Title = reword(f.Fixes[i].Title)
			}
		}
	}
}

// wireNames returns the wire name of each property and option around the program's values, by its snake_case name.
func (p *Pass) wireNames() map[string]string {
	wire, added := map[string]string{}, map[*catalog.Object]bool{nil: true}
	for _, options := range []map[string]optionType{singleOptions, listOptions} {
		for key := range options {
			wire[key] = camelCase(key)
		}
	}
	add := func(o *catalog.Object) {
		if added[o] {
			return
		}
		added[o] = true
		for _, property := range o.Properties {
			wire[property.Name] = property.Wire
		}
	}
	for _, o := range p.Objects {
		add(o.Candidates[0])
		if r := o.Call.Resource; r != nil {
			add(r.Type.Outputs)
		}
	}
	seen := map[*model.Value]bool{}
	visit := func(v *model.Value) bool {
		for _, f := range v.Fields {
			delete(wire, f.Key)
		}
		for name := range strings.SplitSeq(v.Text, ".") {
			delete(wire, name)
		}
		return true
	}
	for _, c := range p.Calls {
		walk(c.Keywords.Value, seen, visit)
	}
	for _, r := range p.Program.Resources {
		for _, option := range PathOptions {
			for _, path := range OptionItems(r, option) {
				visit(path)
			}
		}
	}
	return wire
}
