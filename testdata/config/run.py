"""Runs each program in each of its stacks under the real pulumi package, and prints the stacks in which a read raises.

The arguments are folders. Values are passed as the engine passes them: text as it is, and anything else as JSON.
"""

import json
import runpy
import sys
from pathlib import Path

import pulumi
import yaml


def settings(folder: Path, stack: str) -> dict[str, str]:
    declared = yaml.safe_load((folder / "Pulumi.yaml").read_text())["config"]
    values = {key: declaration["default"] for key, declaration in declared.items()}
    values |= yaml.safe_load((folder / f"Pulumi.{stack}.yaml").read_text())["config"]
    return {"shop:" + key.split(":")[-1]: v if isinstance(v, str) else json.dumps(v) for key, v in values.items()}


def raises(folder: Path, stack: str) -> bool:
    pulumi.runtime.settings.configure(pulumi.runtime.Settings(project="shop", stack=stack))
    pulumi.runtime.set_all_config(settings(folder, stack))
    try:
        runpy.run_path(str(folder / "__main__.py"), run_name="__main__")
    except (pulumi.ConfigMissingError, pulumi.ConfigTypeError):
        return True
    except SystemExit:
        pass
    return False


folders = [Path(name) for name in sys.argv[1:]]
sys.path.insert(0, str(folders[0]))
print(json.dumps([[stack for stack in ("dev", "eu.prod") if raises(folder, stack)] for folder in folders]))
