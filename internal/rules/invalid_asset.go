package rules

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/infra-lsp/infra-lsp/internal/finding"
	"github.com/infra-lsp/infra-lsp/internal/model"
	"github.com/infra-lsp/infra-lsp/internal/suggest"
)

// archiveEndings are those by which the engine knows an archive.
var archiveEndings = []string{".zip", ".jar", ".tar", ".tgz", ".tar.gz"}

// invalidAssets finds an asset or an archive that is made of the wrong thing, or whose path the engine cannot read.
func invalidAssets(p *Pass) {
	seen := map[*model.Value]bool{}
	visit := func(v *model.Value) bool {
		switch {
		case v.Kind != model.Asset || len(v.Items) == 0:
		case v.Class == "AssetArchive":
			checkArchiveEntries(p, v.Items[0])
		case !p.Program.WireNames && wrongCase(v.Items[0], func(v *model.Value) bool { return v.Output && isCertain(v) }) != nil:
			p.Report(v.At, "%s takes a plain string, and raises for an Output. Make it in an apply of that Output.", v.Class).Head = true
		case p.options.Files != nil && p.Program.Dir != "" && strings.HasPrefix(v.Class, "File"):
			checkAssetPath(p, v)
		}
		return true
	}
	for _, r := range p.Program.Resources {
		if isExact(&r.Site) {
			walk(r.Inputs, seen, visit)
			walk(r.Args, seen, visit)
		}
	}
}

func checkArchiveEntries(p *Pass, entries *model.Value) {
	for _, f := range entries.Fields {
		if wrong := wrongCase(f.Value, func(v *model.Value) bool { return isCertain(v) && (v.Output || v.Kind != model.Asset) }); wrong != nil {
			p.Report(f.ValueAt, "An AssetArchive holds only assets and archives, and raises for %s.", describe(wrong))
		}
	}
}

func checkAssetPath(p *Pass, asset *model.Value) {
	dir := p.Program.Dir
	name, known := asset.Items[0].Constant()
	if parts := asset.Items[0].Parts; len(parts) == 2 && strings.HasPrefix(parts[1].Text, "/") {
		dir, known = strings.CutPrefix(parts[0].Symbol, model.FolderSymbol)
		name = parts[1].Text[1:]
	}
	// An absolute path is that of another machine, for all that is known.
	if !known || name == "" || asset.Items[0].Secret || filepath.IsAbs(name) || strings.HasPrefix(name, "/") {
		return
	}
	at := asset.At
	if covers(at, asset.Items[0].At) {
		at = asset.Items[0].At
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	isArchive := slices.ContainsFunc(archiveEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	switch info, err := p.options.Files.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		checkMissing(p, asset, at, path)
	case err != nil:
	case info.IsDir() && asset.Class == "FileAsset":
		p.Report(at, "%q is a folder, and FileAsset takes a file. The deployment fails. Use FileArchive.", name)
	case !info.IsDir() && asset.Class == "FileArchive" && !isArchive:
		p.Report(at, "%q is neither a folder nor an archive that ends in %s. The deployment fails. Put a FileAsset in an AssetArchive.", name, quotedList(archiveEndings, "or"))
	default:
		p.Allow(at) // another program may run the same code in another folder
	}
}

// checkMissing gives a warning only if the file seems to be there under another path, since a build may make it.
func checkMissing(p *Pass, asset *model.Value, at model.Location, path string) {
	literal := asset.Items[0]
	if p.Program.WritesFiles || p.mentionsText(filepath.Base(path), literal) {
		p.Allow(at)
		return
	}
	name, _ := filepath.Rel(p.Program.Dir, path)
	f := p.Report(at, "%q does not exist in the program's folder. The deployment fails unless a build makes it first.", cmp.Or(literal.Text, filepath.ToSlash(name)))
	f.Severity = finding.Information
	besideSource := ""
	if literal.Known {
		besideSource = filepath.Join(filepath.Dir(literal.At.Path), filepath.FromSlash(literal.Text))
	}
	if meant := meantPath(p, path, besideSource); meant != "" {
		f.Severity = finding.Warning
		f.Message += " Did you mean " + quoted(meant) + "?"
		if literal.Known {
			f.Offer("Change to "+quoted(meant), ReplaceString{literal.At, meant})
		}
	}
}

// meantPath returns the relative path of a file that is a typo away from path, or that is at besideSource, or "".
func meantPath(p *Pass, path, besideSource string) string {
	found := besideSource
	if _, err := p.options.Files.Stat(found); err != nil || !filepath.IsAbs(found) {
		found = ""
		entries, _ := p.options.Files.ReadDir(filepath.Dir(path))
		for _, entry := range entries {
			// Names that differ in a digit are those of two versions.
			base, other := filepath.Base(path), entry.Name()
			if len(base) > 4 && suggest.FoldedDistance(base, other) <= 1 && !strings.ContainsAny(base+other, "0123456789") {
				found = filepath.Join(filepath.Dir(path), other)
			}
		}
	}
	relative, err := filepath.Rel(p.Program.Dir, found)
	if found == "" || err != nil {
		return ""
	}
	return filepath.ToSlash(relative)
}

// mentionsText reports whether an input other than an asset has name in it, as a command that makes the file would.
func (p *Pass) mentionsText(name string, except *model.Value) (found bool) {
	seen := map[*model.Value]bool{except: true}
	for _, r := range p.Program.Resources {
		walk(r.Inputs, seen, func(v *model.Value) bool {
			text := v.Pattern()
			found = found || v.Kind == model.String && strings.Contains(text, name) && strings.Contains(text, " ")
			return !found && v.Kind != model.Asset
		})
	}
	return found
}
