package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"go.lsp.dev/protocol"

	"github.com/infra-lsp/infra-lsp/internal/candidates"
	"github.com/infra-lsp/infra-lsp/internal/service"
)

type completionParams struct {
	positionParams
	Context struct {
		TriggerKind      protocol.CompletionTriggerKind
		TriggerCharacter string
	}
}

var completionKinds = map[candidates.Kind]protocol.CompletionItemKind{
	candidates.Module:     protocol.CompletionItemKindModule,
	candidates.Resource:   protocol.CompletionItemKindClass,
	candidates.Function:   protocol.CompletionItemKindFunction,
	candidates.Class:      protocol.CompletionItemKindStruct,
	candidates.Enum:       protocol.CompletionItemKindEnum,
	candidates.EnumMember: protocol.CompletionItemKindEnumMember,
	candidates.Keyword:    protocol.CompletionItemKindField,
	candidates.Key:        protocol.CompletionItemKindProperty,
	candidates.Output:     protocol.CompletionItemKindProperty,
	candidates.Value:      protocol.CompletionItemKindValue,
	candidates.Template:   protocol.CompletionItemKindSnippet,
}

// olderKinds stand in for the kinds that the first version of the protocol lacks.
var olderKinds = map[protocol.CompletionItemKind]protocol.CompletionItemKind{
	protocol.CompletionItemKindStruct:     protocol.CompletionItemKindClass,
	protocol.CompletionItemKindEnumMember: protocol.CompletionItemKindValue,
}

// suggestValues is carried out by the client, after it has accepted a key or a keyword.
var suggestValues = protocol.Command{Title: "Suggest values", Command: serverName + ".suggestValues"}

func (s *Server) completion(_ context.Context, v *view, p *completionParams) (any, error) {
	f, err := v.file(p.TextDocument)
	if f == nil || f.outOfSync() {
		return nil, err
	}
	trigger := ""
	if p.Context.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter {
		trigger = p.Context.TriggerCharacter
	}
	found := f.preview().Complete(f.offset(p.Position), trigger)
	list := &protocol.CompletionList{IsIncomplete: found.Incomplete, Items: make([]protocol.CompletionItem, len(found.Items))}
	id := s.completions.keep(found)
	for i, item := range found.Items {
		list.Items[i] = s.completionItem(f, item)
		list.Items[i].SortText.Set(fmt.Sprintf("%05d", i))
		list.Items[i].Data = fmt.Appendf(nil, "[%d,%d]", id, i)
	}
	return list, nil
}

func (s *Server) completionItem(f *file, item candidates.Item) protocol.CompletionItem {
	out := protocol.CompletionItem{Label: item.Label, Kind: completionKinds[item.Kind]}
	if older, isNew := olderKinds[out.Kind]; isNew && !s.client.completionKinds.has(uint32(out.Kind)) {
		out.Kind = older
	}
	if s.client.suggestsValues && item.HasValues != nil && item.HasValues() {
		out.Command = suggestValues
	}
	if item.Detail != "" {
		out.Detail.Set(item.Detail)
	}
	if item.Filter != "" {
		out.FilterText.Set(item.Filter)
	}
	if item.Deprecated && s.client.deprecatedTag {
		out.Tags = []protocol.CompletionItemTag{protocol.CompletionItemTagDeprecated}
	} else if item.Deprecated && s.client.deprecatedFlag {
		out.Deprecated.Set(true) //nolint:staticcheck // for clients that predate tags
	}
	text := item.Text
	if item.Snippet != "" && s.client.snippets {
		text, out.InsertTextFormat = item.Snippet, protocol.InsertTextFormatSnippet
	}
	// Only a replace range may pass the cursor: when typing outruns the editor, a plain range that
	// does so deletes code on accept.
	insert := f.rangeOf(item.Span)
	if s.client.insertReplace {
		replace := protocol.Range{Start: insert.Start, End: f.position(max(item.ReplaceEnd, item.Span.End))}
		out.TextEdit = &protocol.InsertReplaceEdit{NewText: text, Insert: insert, Replace: replace}
	} else {
		out.TextEdit = &protocol.TextEdit{NewText: text, Range: insert}
	}
	return out
}

// resolveCompletion adds the documentation, and returns the rest of the item as it came.
func (s *Server) resolveCompletion(_ context.Context, _ *view, item *map[string]json.RawMessage) (any, error) {
	var data [2]int // the list and the index in it
	if json.Unmarshal((*item)["data"], &data) == nil {
		text := s.completions.find(data[0]).Describe(data[1], !s.client.completionMarkdown)
		if doc := documentation(text, s.client.completionMarkdown); doc != nil {
			raw, err := protocol.Marshal(doc)
			if err != nil {
				return nil, err
			}
			(*item)["documentation"] = raw
		}
	}
	raw, err := json.Marshal(item)
	return protocol.LSPAny(raw), err
}

// completionLists keeps the latest lists, for the client to ask about their items.
type completionLists struct {
	mu     sync.Mutex
	lastID int
	recent [8]service.Completions
}

func (c *completionLists) keep(list service.Completions) (id int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	c.recent[c.lastID%len(c.recent)] = list
	return c.lastID
}

// find returns an empty list for one that is no longer kept.
func (c *completionLists) find(id int) service.Completions {
	c.mu.Lock()
	defer c.mu.Unlock()
	if id < 1 || id > c.lastID || id <= c.lastID-len(c.recent) {
		return service.Completions{}
	}
	return c.recent[id%len(c.recent)]
}
