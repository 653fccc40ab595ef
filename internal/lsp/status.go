package lsp

import (
	"reflect"
	"slices"

	"github.com/infra-lsp/infra-lsp/internal/doctor"
	"github.com/infra-lsp/infra-lsp/internal/service"
)

type statusNotification struct {
	URI            string `json:"uri"`
	service.Status `json:",inline"`
}

// reportStatus tells the client what has changed about the environment of f.
func (s *Server) reportStatus(v *view, f *file) {
	status := v.stamp(f.Status())
	s.ifCurrent(v, func() {
		t := s.reporter.told[f.open.path]
		switch {
		case s.client.status && !reflect.DeepEqual(t.status, &status):
			s.notify("infraLsp/status", statusNotification{f.open.uri, status})
		case !s.client.status && t.announce:
			for _, m := range status.Missing {
				s.warnOnce(m.Message)
			}
		}
		if t.announce && status.UsesPulumi {
			for _, problem := range status.Problems {
				s.warnOnce(problem)
			}
		}
		if t.status != nil {
			s.forgetMended(t.status.Problems, status.Problems)
		}
		t.status, t.announce = &status, false
	})
}

func (s *Server) status(v *view, p *commandParams) (any, error) {
	var id identifier
	if err := p.argument(&id.URI, "a document's URI"); err != nil {
		return nil, err
	}
	if f, _ := v.file(id); f != nil {
		return v.stamp(f.Status()), nil
	}
	path, ok := s.pathOf(&v.state, id.URI)
	if roots := v.roots(); !ok && len(roots) > 0 {
		path = roots[0]
	}
	return v.stamp(v.analysis().Status(path)), nil
}

func (v *view) stamp(status service.Status) service.Status {
	status.Version, status.Report, status.Details = v.server.options.Version, doctor.Text(status.Details), nil
	status.Missing = slices.Clone(status.Missing)
	for i, m := range status.Missing {
		status.Missing[i].Message = v.notice(m.Message)
	}
	return status
}
