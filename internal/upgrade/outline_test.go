package upgrade_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/upgrade"
)

type object = map[string]any

// release returns the provider acme that an outline describes:
//
//	resource Shed                    also function, type, enum and config; "yard.Shed" is in a module
//	  size integer required          an input that is also an output
//	  > address []Door               only an output; "<" is only an input
//	  wood Wood|string default="oak" the other flags are replaces, deprecated=..., alias=... and doc=..., with ~ for a space
func release(t *testing.T, version, outline string) *upgrade.Release {
	t.Helper()
	spec := object{"name": "acme", "version": version, "resources": object{}, "functions": object{}, "types": object{}}
	var inputs, outputs, enum object
	var inputsKey, requiredKey string
	for line := range strings.Lines(outline) {
		words := strings.Fields(line)
		switch {
		case len(words) == 0:
		case line[0] != ' ':
			inputs, outputs, enum, inputsKey, requiredKey = object{}, object{}, nil, "properties", "required"
			switch words[0] {
			case "resource":
				inputsKey, requiredKey, outputs = "inputProperties", "requiredInputs", inputs
				spec["resources"].(object)[token(words[1])] = withFlags(inputs, words[2:])
			case "function":
				spec["functions"].(object)[token(words[1])] = withFlags(object{"inputs": inputs, "outputs": outputs}, words[2:])
			case "type":
				inputs["type"], spec["types"].(object)[token(words[1])] = "object", inputs
			case "enum":
				enum = object{"type": "string", "enum": []any{}}
				spec["types"].(object)[token(words[1])] = enum
			case "config":
				inputsKey, spec["config"] = "variables", inputs
			}
		case enum != nil:
			enum["enum"] = append(enum["enum"].([]any), object{"name": words[0], "value": words[1]})
		default:
			direction := ""
			if words[0] == "<" || words[0] == ">" {
				direction, words = words[0], words[1:]
			}
			property := withFlags(typeSpec(words[1]), words[2:])
			if direction != ">" {
				put(inputs, inputsKey, words[0], property)
			}
			if direction != "<" {
				put(outputs, "properties", words[0], property)
			}
			if strings.Contains(line, " required") {
				names, _ := inputs[requiredKey].([]string)
				inputs[requiredKey] = append(names, words[0])
			}
		}
	}
	data, err := json.Marshal(spec)
	path := filepath.Join(t.TempDir(), "schema.json")
	must(t, err)
	must(t, os.WriteFile(path, data, 0o600))
	r, err := upgrade.Open(path)
	must(t, err)
	return r
}

func put(owner object, key, name string, property object) {
	if owner[key] == nil {
		owner[key] = object{}
	}
	owner[key].(object)[name] = property
}

func token(name string) string {
	if module, rest, ok := strings.Cut(name, "."); ok {
		return "acme:" + module + ":" + rest
	}
	return "acme:index:" + name
}

func typeSpec(name string) object {
	if first, rest, ok := strings.Cut(name, "|"); ok {
		return object{"oneOf": []any{typeSpec(first), typeSpec(rest)}}
	}
	switch {
	case strings.HasPrefix(name, "[]"):
		return object{"type": "array", "items": typeSpec(name[2:])}
	case strings.HasPrefix(name, "{}"):
		return object{"type": "object", "additionalProperties": typeSpec(name[2:])}
	case name == "any":
		return object{"$ref": "pulumi.json#/Any"}
	case name == strings.ToLower(name):
		return object{"type": name}
	}
	return object{"$ref": "#/types/" + token(name)}
}

func withFlags(spec object, flags []string) object {
	for _, flag := range flags {
		name, value, _ := strings.Cut(strings.ReplaceAll(flag, "~", " "), "=")
		switch name {
		case "default":
			spec["default"] = json.RawMessage(value)
		case "replaces":
			spec["willReplaceOnChanges"] = true
		case "deprecated":
			spec["deprecationMessage"] = value
		case "alias":
			spec["aliases"] = []any{object{"type": token(value)}}
		case "doc":
			spec["description"] = value
		}
	}
	return spec
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
