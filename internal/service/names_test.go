package service

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/text"
)

func TestEditsInSeveralFilesAreAllMadeOrNone(t *testing.T) {
	d := documentWith(t, "aa = 1")
	edit := text.Edit{Span: text.Span{End: 2}, Text: "b"}
	changes, err := d.changesIn(map[string][]text.Edit{d.file.Path: {edit, edit}})
	if err != nil || len(changes) != 1 || len(changes[0].Edits) != 1 {
		t.Errorf("an edit that is listed twice gave %+v, %v", changes, err)
	}
	absent := filepath.Join(filepath.Dir(d.file.Path), "absent.py")
	if changes, err := d.changesIn(map[string][]text.Edit{d.file.Path: {edit}, absent: {edit}}); changes != nil || err == nil {
		t.Errorf("with a file that is absent, got %+v, %v", changes, err)
	}
	broken := documentWith(t, "aa = (")
	if _, err := broken.changesIn(map[string][]text.Edit{broken.file.Path: {edit}}); err == nil || !strings.Contains(err.Error(), "syntax error") {
		t.Errorf("in a broken file, got %v", err)
	}
}

func TestPythonNamesAreLeftToOtherServers(t *testing.T) {
	d := documentWith(t, "aa = 'bb'\nprint(aa)")
	for offset := range len(d.Text) + 1 {
		_, found := d.References(offset, true)
		if _, err := d.Rename(offset, "c"); found || !errors.Is(err, ErrNoName) {
			t.Errorf("at %d, got %v and %v", offset, found, err)
		}
	}
}
