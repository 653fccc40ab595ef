package schema

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// packageSpec is the part of a schema that bears on Python programs.
type packageSpec struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Meta    struct {
		ModuleFormat string `json:"moduleFormat"`
	} `json:"meta"`
	Language struct {
		Python pythonSpec `json:"python"`
	} `json:"language"`
	Config struct {
		Variables properties `json:"variables"`
	} `json:"config"`
	Provider  *resourceSpec            `json:"provider"`
	Resources map[string]*resourceSpec `json:"resources"`
	Functions map[string]*functionSpec `json:"functions"`
	Types     map[string]*definition   `json:"types"`
}

type pythonSpec struct {
	PackageName         string            `json:"packageName"`
	ModuleNameOverrides map[string]string `json:"moduleNameOverrides"`
	Compatibility       string            `json:"compatibility"`
}

// described is what everything with documentation has.
type described struct {
	Description textRange `json:"description"`
	Deprecation string    `json:"deprecationMessage"`
}

// placed is where the generator puts a resource, function or type. It is set by layOut.
type placed struct {
	token  string
	folder *folder
	name   string // of the class, before any suffix
}

type resourceSpec struct {
	described
	placed         `json:"-"`
	Outputs        properties        `json:"properties"`
	Required       names             `json:"required"`
	Inputs         properties        `json:"inputProperties"`
	RequiredInputs names             `json:"requiredInputs"`
	State          *definition       `json:"stateInputs"`
	IsComponent    bool              `json:"isComponent"`
	IsOverlay      bool              `json:"isOverlay"`
	Methods        map[string]string `json:"methods"`
	Aliases        []aliasSpec       `json:"aliases"`

	argsName string
}

// aliasSpec is an earlier token of a resource. A schema gives it as a string, or as the type of an object.
type aliasSpec string

func (a *aliasSpec) UnmarshalJSON(data []byte) error {
	var object struct {
		Type string `json:"type"`
	}
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(a))
	}
	err := json.Unmarshal(data, &object)
	*a = aliasSpec(object.Type)
	return err
}

type functionSpec struct {
	described
	placed     `json:"-"`
	Inputs     *definition `json:"inputs"`
	Order      []string    `json:"multiArgumentInputs"`
	Outputs    *definition `json:"outputs"`
	ReturnType *definition `json:"returnType"`
	IsOverlay  bool        `json:"isOverlay"`
}

// result is nil for a function that returns nothing.
func (f *functionSpec) result() *definition { return cmp.Or(f.ReturnType, f.Outputs) }

// definition is an object, an enum, or another name for a type.
type definition struct {
	typeSpec
	described
	placed     `json:"-"`
	Properties properties `json:"properties"`
	Required   names      `json:"required"`
	Enum       []enumSpec `json:"enum"`
	IsOverlay  bool       `json:"isOverlay"`

	uses use // set by markUses
}

func (d *definition) isEnum() bool { return len(d.Enum) > 0 }

func (d *definition) isObject() bool {
	if d.isEnum() || d.Ref != "" || len(d.OneOf) > 0 {
		return false
	}
	return len(d.Properties) > 0 || d.Values == nil && (d.Type == "object" || d.Type == "")
}

func (d *definition) isAlias() bool { return !d.isEnum() && !d.isObject() }

type enumSpec struct {
	described
	Name  string `json:"name"`
	Value any    `json:"value"`
}

// properties are keyed by wire name.
type properties map[string]*propertySpec

type names []string

func (n names) set() map[string]bool {
	set := make(map[string]bool, len(n))
	for _, name := range n {
		set[name] = true
	}
	return set
}

type propertySpec struct {
	typeSpec
	described
	Const       any `json:"const"`
	Default     any `json:"default"`
	DefaultInfo *struct {
		Environment []string `json:"environment"`
	} `json:"defaultInfo"`
	Secret bool `json:"secret"`
	// The engine replaces the resource for the first, and the provider for the second.
	ReplaceOnChanges     bool `json:"replaceOnChanges"`
	WillReplaceOnChanges bool `json:"willReplaceOnChanges"`

	selectors []string // the values that discriminators map to its object; set by link
}

func (p *propertySpec) replaces() bool { return p.ReplaceOnChanges || p.WillReplaceOnChanges }

type typeSpec struct {
	Type          string             `json:"type"`
	Ref           string             `json:"$ref"`
	Items         *typeSpec          `json:"items"`
	Values        *typeSpec          `json:"additionalProperties"`
	OneOf         []*typeSpec        `json:"oneOf"`
	Discriminator *discriminatorSpec `json:"discriminator"`

	target *target // what Ref points at; set by link
}

type discriminatorSpec struct {
	PropertyName string            `json:"propertyName"`
	Mapping      map[string]string `json:"mapping"`
}

// each visits t and the types written inside it. It follows no reference.
func (t *typeSpec) each(visit func(*typeSpec)) {
	if t == nil {
		return
	}
	visit(t)
	t.Items.each(visit)
	t.Values.each(visit)
	for _, member := range t.OneOf {
		member.each(visit)
	}
}

// textRange is the place of a JSON string, with its quotes. Descriptions are most of a schema, and
// few are ever read.
type textRange struct{ start, end int32 }

// UnmarshalJSONFrom notes where the next value is.
func (r *textRange) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	value, err := d.ReadValue()
	if err != nil || value.Kind() == 'n' {
		return err
	}
	end := d.InputOffset()
	if value.Kind() != '"' || end > math.MaxInt32 {
		return errors.New("not a string")
	}
	r.start, r.end = int32(end)-int32(len(value)), int32(end)
	return nil
}
