package rules

import (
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

// assetPaths finds a FileAsset or a FileArchive whose path the engine cannot read.
func assetPaths(p *Pass) {
	if p.options.Files == nil || p.Program.Dir == "" {
		return
	}
	seen := map[*model.Value]bool{}
	for _, r := range p.Program.Resources {
		for _, inputs := range []*model.Value{r.Inputs, r.Args} {
			if !isExact(&r.Site) {
				continue
			}
			walk(inputs, seen, func(v *model.Value) bool {
				if v.Kind == model.Asset && len(v.Items) > 0 && (v.Class == "FileAsset" || v.Class == "FileArchive") {
					checkAssetPath(p, v)
				}
				return true
			})
		}
	}
}

func checkAssetPath(p *Pass, asset *model.Value) {
	name, known := asset.Items[0].Constant()
	// An absolute path is that of another machine, for all that is known.
	if !known || name == "" || asset.Items[0].Secret || filepath.IsAbs(name) || strings.HasPrefix(name, "/") {
		return
	}
	at := asset.At
	if covers(at, asset.Items[0].At) {
		at = asset.Items[0].At
	}
	path := filepath.Join(p.Program.Dir, filepath.FromSlash(name))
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
	f := p.Report(at, "%q does not exist in the program's folder. The deployment fails unless a build makes it first.", literal.Text)
	f.Severity = finding.Information
	if meant := meantPath(p, path, filepath.Join(filepath.Dir(literal.At.Path), filepath.FromSlash(literal.Text))); meant != "" {
		f.Severity = finding.Warning
		f.Message += " Did you mean " + quoted(meant) + "?"
		f.Offer("Change to "+quoted(meant), ReplaceString{literal.At, meant})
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
