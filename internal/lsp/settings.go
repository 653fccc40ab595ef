package lsp

import (
	"context"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/infra-lsp/infra-lsp/internal/project"
)

const settingsSection = "infraLsp"

type folder struct{ uri, path string }

// settings are the editor's, in layers. A key of a later layer replaces that of an earlier one.
type settings struct {
	initial map[string]any            // initializationOptions
	pushed  map[string]any            // the last didChangeConfiguration
	fetched map[string]map[string]any // workspace/configuration, by folder; "" is for all other files
	faults  []string                  // what is wrong with them

	fetches int             // counts the questions, so that only the last one's answer is used
	settled context.Context // done when that answer is in force or overdue; nil before the first
}

func (c *settings) of(folder string) map[string]any {
	merged := map[string]any{}
	for _, layer := range []map[string]any{c.initial, c.pushed, c.fetched[folder]} {
		maps.Copy(merged, layer)
	}
	return merged
}

// section returns the object under "infraLsp" in value, or, if bare is set, else value itself.
func section(value any, bare bool) map[string]any {
	object, _ := value.(map[string]any)
	if inner, wrapped := object[settingsSection]; wrapped || !bare {
		object, _ = inner.(map[string]any)
	}
	return object
}

// reconfigure lets change alter the settings or the folders, and puts the result into force.
func (s *Server) reconfigure(change func()) {
	s.update(func(st *state) {
		change()
		options, before := s.options.Workspace, s.settings.faults
		s.settings.faults = nil
		options.Editor, options.EditorPython = s.editorSettings("")
		options.Folders, options.Interactive = nil, true
		for _, f := range st.folders {
			settings, interpreter := s.editorSettings(f.path)
			options.Folders = append(options.Folders, project.Folder{Path: f.path, Editor: settings, EditorPython: interpreter})
		}
		s.workspace.Configure(options)
		s.forgetMended(before, s.settings.faults)
		for path := range s.reporter.told {
			s.reporter.saved(path) // What the new settings break in a document's project is announced too.
		}
	})
}

// editorSettings reads the settings of a folder or, for "", of the files outside them, and shows their faults.
func (s *Server) editorSettings(folder string) (settings project.Settings, interpreter string) {
	settings, interpreter, problems := project.EditorSettings(s.settings.of(folder))
	for _, problem := range problems {
		s.warnOnce(problem.String())
		s.settings.faults = append(s.settings.faults, problem.String())
	}
	return settings, interpreter
}

// forgetMended lets a fault that has been mended be shown again, should it come back.
func (s *Server) forgetMended(before, now []string) {
	for _, message := range before {
		if !slices.Contains(now, message) {
			s.said.Delete(message)
		}
	}
}

type didChangeConfigurationParams struct{ Settings any }

func (s *Server) didChangeConfiguration(p *didChangeConfigurationParams) error {
	s.fetchSettings()
	if pushed := section(p.Settings, false); pushed != nil {
		s.reconfigure(func() {
			s.settings.pushed = pushed
			for _, older := range s.settings.fetched {
				maps.DeleteFunc(older, func(key string, _ any) bool { _, newer := pushed[key]; return newer })
			}
		})
	}
	return nil
}

// fetchSettings asks the client for the settings of each folder, if it can be asked.
func (s *Server) fetchSettings() {
	if !s.client.answersConfiguration {
		return
	}
	settled, settle := context.WithTimeout(s.ctx, s.options.patience())
	s.mu.Lock()
	s.settings.fetches++
	s.settings.settled = settled
	fetch, folders := s.settings.fetches, append([]folder{{}}, s.state.folders...)
	s.mu.Unlock()
	items := make([]protocol.ConfigurationItem, len(folders))
	for i, f := range folders {
		items[i].Section = new(settingsSection)
		if f.uri != "" {
			items[i].ScopeURI = new(uri.URI(f.uri))
		}
	}
	question := s.conn.Start("workspace/configuration", &protocol.ConfigurationParams{Items: items})
	go func() {
		defer settle()
		var answers []any
		err := question.Wait(s.ctx, &answers)
		if err == nil && len(answers) > 0 {
			err = s.protect("workspace/configuration", func() error { s.useFetched(fetch, folders, answers); return nil })
		}
		if err != nil && s.ctx.Err() == nil {
			s.log.Printf("asking for the settings: %v", err)
		}
	}()
}

func (s *Server) useFetched(fetch int, folders []folder, answers []any) {
	s.reconfigure(func() {
		if fetch != s.settings.fetches {
			return
		}
		s.settings.fetched = map[string]map[string]any{}
		for i, f := range folders {
			s.settings.fetched[f.path] = section(answers[min(i, len(answers)-1)], true)
		}
	})
}

// settledView waits for settings that have been asked for and returns the view after that. Without
// the wait, an SDK could be called missing just before the editor names its interpreter.
func (s *Server) settledView(ctx context.Context) (*view, error) {
	if err := s.awaitSettings(ctx); err != nil {
		return nil, err
	}
	return s.view(ctx), nil
}

func (s *Server) awaitSettings(ctx context.Context) error {
	for ctx.Err() == nil {
		s.mu.Lock()
		settled := s.settings.settled
		s.mu.Unlock()
		if settled == nil || settled.Err() != nil {
			return nil
		}
		select {
		case <-settled.Done():
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// settle returns v with the settings that were on their way when it was taken. If a document has
// changed since, v stays as it is: its texts are what the request is about.
func (s *Server) settle(ctx context.Context, v *view) *view {
	if !v.unsettled {
		return v
	}
	if later, err := s.settledView(ctx); err == nil && maps.Equal(later.documents, v.documents) {
		return later
	}
	return v
}

type didChangeFoldersParams struct {
	Event struct{ Added, Removed []identifier }
}

func (s *Server) didChangeFolders(p *didChangeFoldersParams) error {
	s.reconfigure(func() {
		folders := slices.Clone(s.state.folders)
		for _, removed := range s.withFolders(nil, p.Event.Removed) {
			folders = slices.DeleteFunc(folders, func(f folder) bool { return f.path == removed.path })
		}
		s.state.folders = s.withFolders(folders, p.Event.Added)
	})
	s.fetchSettings()
	return nil
}

// withFolders appends those of added that are local and not there yet.
func (s *Server) withFolders(folders []folder, added []identifier) []folder {
	for _, id := range added {
		path, ok := s.paths.path(id.URI)
		if ok && !slices.ContainsFunc(folders, func(f folder) bool { return f.path == path }) {
			folders = append(folders, folder{id.URI, path})
		}
	}
	return folders
}
