package migrate

import (
	"github.com/infra-lsp/infra-lsp/internal/catalog"
	"github.com/infra-lsp/infra-lsp/internal/python/eval"
	"github.com/infra-lsp/infra-lsp/internal/python/syntax"
	"github.com/infra-lsp/infra-lsp/internal/text"
)

// rekeyWithin plans the respelling of every dict in n.
func (f *file) rekeyWithin(n syntax.Node) {
	syntax.Inspect(n, func(n syntax.Node) bool {
		if dict, ok := n.(*syntax.Dict); ok && len(dict.Items) > 0 {
			f.rekey(dict)
		}
		return true
	})
}

func (f *file) rekey(dict *syntax.Dict) {
	flow := f.r.Flow(dict)
	class := f.soleObject(dict, flow)
	if class == nil {
		return
	}
	var keys []respelling
	for _, item := range dict.Items {
		if key, ok := f.r.StringValue(item.Key); ok {
			if p := class.ByKey(key); p != nil && key != f.options.Keys.of(p) {
				keys = append(keys, respelling{item.Key.(*syntax.Str), f.options.Keys.of(p)})
			}
		}
	}
	if len(keys) == 0 {
		return
	}
	if h := f.checkRekey(dict, flow, class, keys); h != nil && (!h.reason.Unsafe() || !f.options.Unsafe) {
		f.skipped = append(f.skipped, f.skip(text.Span{Start: dict.Start, End: dict.Start + 1}, h))
		return
	}
	if f.respelled == nil {
		f.respelled = map[*syntax.Dict][]respelling{}
	}
	f.respelled[dict] = keys
}

// of returns the key for p in this style.
func (s Style) of(p *catalog.Property) string {
	if s == Snake {
		return p.Name
	}
	return p.Wire
}

// soleObject returns the object type that dict has in the first place that gives it exactly one.
func (f *file) soleObject(dict *syntax.Dict, flow *eval.Flow) *catalog.Object {
	for _, place := range flow.Sinks {
		if objects := f.r.Candidates(place.Type, dict); len(objects) == 1 && !place.Keywords {
			return objects[0]
		}
	}
	return nil
}

func (f *file) checkRekey(dict *syntax.Dict, flow *eval.Flow, class *catalog.Object, keys []respelling) *blocker {
	if h := f.checkDict(dict, flow, class); h != nil {
		return h
	}
	for _, key := range keys {
		if f.hasKey(dict, key.text) {
			return blocked(Invalid, key.key, "%s is there in both spellings", key.text)
		}
	}
	for _, place := range flow.Sinks {
		// A wire name needs no translation, so it does not matter what becomes of the calls around the dict.
		if !isTyped(place, class) && (f.options.Keys == Snake || !place.Translated) || place.Union != nil && !place.Translated {
			return blocked(Untranslated, place.Arg, "keys are sent as they are written %s", describePlace(place))
		}
	}
	return nil
}

// checkDict blocks a dict that is anything more than a value of class on its way to an SDK.
func (f *file) checkDict(dict *syntax.Dict, flow *eval.Flow, class *catalog.Object) *blocker {
	if f.source.HasDirective(dict.Start) {
		return blocked(Ignored, nil, "an infra-lsp: ignore comment is on this line")
	}
	if _, h := freeQuote(dict); h != nil {
		return h
	}
	for _, item := range dict.Items {
		if _, ok := f.r.StringValue(item.Key); !ok {
			return blocked(Splat, item, "some of its keys come from %s", f.brief(item))
		}
	}
	if h := f.escape(flow); h != nil {
		return h
	}
	for _, place := range flow.Sinks {
		if objects := f.r.Candidates(place.Type, dict); place.Keywords || len(objects) != 1 || objects[0] != class {
			return blocked(Mistyped, place.Arg, "it is also used as something other than a %s", class.Name)
		}
	}
	return nil
}
