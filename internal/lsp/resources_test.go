package lsp_test

import (
	"slices"
	"testing"

	"github.com/infra-lsp/infra-lsp/internal/lsp/lsptest"
)

type graphAnswer struct {
	Programs []struct {
		Name, URI string
		Stacks    []string
	}
	Graph *struct {
		Name      string
		Resources []struct {
			ID, Name, Parent, Kind string
			DependsOn              []string
			Location               lsptest.Location
		}
	}
	Problems []struct{ URI, Message string }
}

func TestResourceGraph(t *testing.T) {
	t.Parallel()
	const library = `import pulumi
from pulumi_gcp import pubsub

class Feed(pulumi.ComponentResource):
    def __init__(self, name):
        super().__init__("x:y:Feed", name)
        é = topic = pubsub.Topic(name, pulumi.ResourceOptions(parent=self))
`
	f := newFolder(t, sdkEnv)
	main := f.write("__main__.py", "import pulumi, feeds\nfeeds.Feed(pulumi.get_stack())\n")
	f.write("Pulumi.prod.yaml", "config: {}\n")
	other := f.write("other/Pulumi.yaml", "name: other\nruntime: python\n")
	f.write("other/__main__.py", "import feeds\nfeeds.Feed('news')\n")
	c, uri := f.start(lsptest.Config{}), f.write("feeds.py", library)
	ask := func(uri, program, stack string) (answer graphAnswer) {
		c.Ask("infraLsp/resources", object{"textDocument": object{"uri": uri}, "program": program, "stack": stack}, &answer)
		if answer.Graph == nil {
			t.Fatalf("no graph: %+v", answer)
		}
		return answer
	}

	c.Open(uri, library+"        pubsub.Subscription('unsaved', topic=topic.id)\n")
	got := ask(uri, "", "")
	if len(got.Programs) != 2 || !slices.Equal(got.Programs[0].Stacks, []string{"prod"}) || got.Graph.Name != "test" || len(got.Graph.Resources) != 3 {
		t.Fatalf("got %+v", got)
	}
	feed, topic, reader := got.Graph.Resources[0], got.Graph.Resources[1], got.Graph.Resources[2]
	if feed.Name != "{stack}" || feed.Kind != "component" || feed.Location.URI != main || topic.Parent != feed.ID || !slices.Equal(reader.DependsOn, []string{topic.ID}) {
		t.Errorf("got %+v", got.Graph)
	}
	if start, end := c.Offsets(uri, topic.Location.Range); c.Text(uri)[start:end] != "pubsub.Topic" {
		t.Errorf("the topic is at %+v", topic.Location)
	}
	if name := ask(uri, "", "prod").Graph.Resources[0].Name; name != "prod" {
		t.Errorf("in a stack, the name is %q", name)
	}
	if name := ask(uri, other, "").Graph.Resources[0].Name; name != "news" {
		t.Errorf("in the other program, the name is %q", name)
	}
	if got := ask(other, "", ""); len(got.Programs) != 1 || got.Graph.Name != "other" {
		t.Errorf("for Pulumi.yaml, got %+v", got)
	}

	c.Close(uri)
	c.Open(uri, library+"        pubsub.Subscription(\n")
	if got := ask(main, "", ""); len(got.Problems) != 1 || got.Problems[0].URI != uri || got.Graph.Resources[1].ID != topic.ID {
		t.Errorf("while typing, got %+v", got)
	}
}
