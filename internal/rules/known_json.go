package rules

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/infra-lsp/infra-lsp/internal/model"
)

// unknownPart stands in JSON text for what the program fills in. It is a character for private use.
const unknownPart = "\uf8ff"

// documentOf returns the value that a string is the JSON of, or nil. What is read from the text itself has no places.
func (k *knownResources) documentOf(v *model.Value) *model.Value {
	if v.Document != nil {
		return v.Document
	}
	document, ok := k.documents[v]
	if !ok && !v.Secret {
		document, _ = parseJSON(strings.Join(textOf(v), unknownPart))
		k.documents[v] = document
	}
	return document
}

func parseJSON(text string) (*model.Value, error) {
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	v, err := readJSON(decoder)
	if err != nil {
		return nil, err
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, &jsontext.SyntacticError{ByteOffset: decoder.InputOffset(), Err: errors.New("more follows the value")}
	}
	return v, nil
}

func readJSON(decoder *jsontext.Decoder) (*model.Value, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	v := &model.Value{Text: token.String(), Known: true}
	switch token.Kind() {
	case '{', '[':
		return readMembers(decoder, token.Kind() == '{')
	case 'n':
		v = &model.Value{Kind: model.Null}
	case 't', 'f':
		v.Kind = model.Bool
	case '0':
		v.Kind = model.Number
	default:
		if v.Kind = model.String; strings.Contains(v.Text, unknownPart) {
			v = &model.Value{Kind: model.String}
		}
	}
	return v, nil
}

// readMembers reads the rest of an object or a list.
func readMembers(decoder *jsontext.Decoder, isObject bool) (*model.Value, error) {
	v, end := &model.Value{Kind: model.List}, jsontext.Kind(']')
	if isObject {
		v.Kind, end = model.Object, '}'
	}
	for decoder.PeekKind() != end {
		first, err := readJSON(decoder)
		if err != nil {
			return nil, err
		}
		if !isObject {
			v.Items = append(v.Items, first)
			continue
		}
		value, err := readJSON(decoder)
		if err != nil {
			return nil, err
		}
		if v.Open = v.Open || !first.Known; first.Known {
			v.Fields = append(v.Fields, &model.Field{Key: first.Text, Certain: true, Value: value})
		}
	}
	_, err := decoder.ReadToken()
	return v, err
}
