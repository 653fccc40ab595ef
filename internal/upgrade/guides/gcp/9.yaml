source: gcp/how-to-guides/9-0-migration.md in github.com/pulumi/registry

properties:
  bigtable.TableIamBinding.instance: {to: instance_name}
  bigtable.TableIamMember.instance: {to: instance_name}
  bigtable.TableIamPolicy.instance: {to: instance_name}

defaults:
  projects.Service.disable_on_destroy: {was: "True"}
