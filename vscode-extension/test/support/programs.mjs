// The programs that the tests edit.

export const sdk = 'gcp-10.2.0';

export const projectFile = 'name: web\nruntime: python\n';

/** A program whose one nested input is the given expression. */
export const healthCheck = (value) => `import pulumi_gcp as gcp

gcp.compute.HealthCheck(
    "web",
    http_health_check=${value},
)
`;

export const withArgs = healthCheck('gcp.compute.HealthCheckHttpHealthCheckArgs(request_path="/healthz")');
export const withCamel = healthCheck('{"requestPath": "/healthz"}');
export const withSnake = healthCheck('{"request_path": "/healthz"}');

export const withoutPulumi = 'import json\n\nprint(json.dumps({"port": 80}))\n';

/** A project with a component in a module of its own, dependencies, and a resource that only one stack has. */
export const shop = {
  'Pulumi.yaml': 'name: shop\nruntime: python\n',
  'Pulumi.dev.yaml': 'config: {}\n',
  'Pulumi.prod.yaml': 'config: {}\n',
  '__main__.py': `import pulumi
from pulumi_gcp import compute, pubsub, storage

from services import Service

network = compute.Network("main")
compute.Router("edge", network=network.id)

orders = pubsub.Topic("orders")
Service("billing", orders)

if pulumi.get_stack() == "prod":
    storage.Bucket("backups", location="EU")
`,
  'services.py': `import pulumi
from pulumi_gcp import pubsub


class Service(pulumi.ComponentResource):
    def __init__(self, name, topic):
        super().__init__("shop:app:Service", name)
        child = pulumi.ResourceOptions(parent=self)
        failed = pubsub.Topic(f"{name}-failed", opts=child)
        pubsub.Subscription(
            f"{name}-inbox",
            topic=topic.id,
            dead_letter_policy={"deadLetterTopic": failed.id},
            opts=child,
        )
        self.register_outputs({})
`,
};
