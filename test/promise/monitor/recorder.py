"""A resource monitor that keeps the requests of the real Pulumi runtime as they arrive.

Pulumi's own MockMonitor decodes a request before a mock sees it, which drops its nulls.
"""

import asyncio
import importlib
import json
import selectors
import sys
import threading
import traceback
import types
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pulumi
import samples
from google.protobuf import empty_pb2, json_format, struct_pb2
from google.protobuf.message import Message
from pulumi.runtime import config, rpc, settings, stack
from pulumi.runtime.proto import provider_pb2, resource_pb2, source_pb2

# Where a call stands in the source is the one thing that a rewrite may change.
POSITIONS = ("sourcePosition", "stackTrace")
# The runtime builds these lists from sets.
UNORDERED = ("dependencies", "dependsOn")
DEPENDENCY_MAPS = ("propertyDependencies", "argDependencies")


def to_struct(values: dict[str, Any]) -> struct_pb2.Struct:
    """Encode wire values."""
    struct = struct_pb2.Struct()
    struct.update(values)
    return struct


class Monitor:
    """The engine's side of the resource monitor protocol; method names are the protocol's."""

    current: "Monitor"  # that of the program that is running

    def __init__(self, words: set[str]) -> None:
        """Take the words of the program's source, which say what outputs it needs."""
        self.requests: list[dict[str, Any]] = []
        self.classes: dict[str, type] = {}  # by token: a resource's class, a function's result
        self.states: dict[str, dict[str, Any]] = {}  # by URN
        self.sampler = samples.Sampler(words)

    def keep(self, method: str, request: Message) -> dict[str, Any]:
        """Record a request, and return it as JSON values."""
        fields = json_format.MessageToDict(request)
        for name in POSITIONS:
            fields.pop(name, None)
        for name in UNORDERED:
            fields.get(name, []).sort()
        for name in DEPENDENCY_MAPS:
            for dependencies in fields.get(name, {}).values():
                dependencies.get("urns", []).sort()
        for callback in fields.get("transforms", []):
            callback.pop("token")  # random
        self.requests.append({"method": method, **fields})
        return fields

    def answer(self, token: str, given: dict[str, Any]) -> dict[str, Any]:
        """Return the outputs or the result for a token, given the inputs."""
        return self.sampler.fill(self.classes[token], given) if token in self.classes else {}

    def create(self, request: Any, id_: str, inputs: dict[str, Any]) -> tuple[str, Message]:
        """Return the URN and outputs of the resource that request registers or reads."""
        parent = request.parent.split("::")[2] + "$" if request.parent else ""
        urn = f"urn:pulumi:stack::project::{parent}{request.type}::{request.name}"
        outputs = self.answer(request.type, inputs)
        self.states[urn] = {"urn": urn, "id": id_, "state": inputs | outputs}
        return urn, to_struct(outputs)

    def RegisterResource(self, request: Any) -> Message:
        """Create a resource."""
        inputs = self.keep("register", request).get("object", {})
        id_ = f"{request.name}-id" if request.custom else ""
        urn, outputs = self.create(request, id_, inputs)
        return resource_pb2.RegisterResourceResponse(urn=urn, id=id_, object=outputs)

    def ReadResource(self, request: Any) -> Message:
        """Read an existing resource."""
        state = self.keep("read", request).get("properties", {})
        urn, outputs = self.create(request, request.id, state)
        return resource_pb2.ReadResourceResponse(urn=urn, properties=outputs)

    def Invoke(self, request: Any) -> Message:
        """Call a provider's function."""
        args = self.keep("invoke", request).get("args", {})
        if request.tok == "pulumi:pulumi:getResource":
            result = self.states[args["urn"]]
        else:
            result = self.answer(request.tok, {})
        return resource_pb2.ResourceInvokeResponse(**{"return": to_struct(result)})

    def Call(self, request: Any) -> Message:
        """Call a method of a resource."""
        self.keep("call", request)
        return provider_pb2.CallResponse()

    def RegisterResourceOutputs(self, request: Any) -> Message:
        """Take a component's outputs, or the stack's exports."""
        self.keep("outputs", request)
        return empty_pb2.Empty()

    def RegisterPackage(self, request: Any) -> Message:
        """Name a parameterized package."""
        return resource_pb2.RegisterPackageResponse(ref=request.name)

    def GetDeploymentInfo(self, _request: Any) -> Message:
        """Claim every feature, as a current engine does."""
        features = resource_pb2.ResourceMonitorFeature.values()
        return resource_pb2.DeploymentInfo(supportedFeatures=features)

    def acknowledge(self, _request: Any) -> Message:
        """Answer a request that carries no inputs."""
        return empty_pb2.Empty()

    SignalAndWaitForShutdown = RegisterStackTransform = RegisterStackInvokeTransform = acknowledge
    Log = SetRootResource = acknowledge  # the engine's own service


def install() -> None:
    """Hook into the runtime, once for a process.

    The monitor is shown the class behind each token; the calls themselves pass unchanged. Stack
    traces are not collected, since no record keeps them and they take a quarter of a run's time.
    """
    construct = pulumi.Resource.__init__
    invokes = importlib.import_module("pulumi.runtime.invoke")
    invoke = invokes._invoke

    def constructing(self: pulumi.Resource, t: str, *args: Any, **kwargs: Any) -> None:
        Monitor.current.classes[t] = type(self)
        construct(self, t, *args, **kwargs)

    def invoking(tok: str, props: Any, opts: Any, typ: type | None, **kwargs: Any) -> Any:
        if typ is not None:
            Monitor.current.classes[tok] = typ
        return invoke(tok, props, opts, typ, **kwargs)

    pulumi.Resource.__init__ = constructing
    invokes._invoke = invoking
    importlib.import_module("pulumi.runtime.resource")._get_stack_trace = source_pb2.StackTrace
    samples.supply_required_config()


def withhold_outputs() -> None:
    """Resolve the outputs of resources to None from now on. Decoding them takes a third of a run."""

    def resolve(*args: Any, **_kwargs: Any) -> None:
        resolvers, custom = args[4:6]
        rpc.resolve_properties(resolvers, {}, {}, custom)

    Monitor.answer = lambda *_: {}
    rpc.resolve_outputs = resolve


class InlineExecutor(ThreadPoolExecutor):
    """Runs each request at once on the caller's thread, so that a run is repeatable."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """Return a future that is done already."""
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


class DeadlockError(Exception):
    """The program waits for something that nothing is going to do, such as an Output that holds itself."""


class NeverIdleSelector(selectors.DefaultSelector):
    """Ends a program that would wait for ever, so that this is an outcome to compare."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        """Return the events that are ready. Without a timeout, only another thread could cause one."""
        if timeout is None and threading.active_count() == 1:
            raise DeadlockError
        return super().select(timeout)


def settle(loop: Any) -> None:
    """Finish the work that a failure cut short, so that the record does not depend on timing."""
    while loop._ready:
        loop.call_soon(loop.stop)
        loop.run_forever()


def record(source: bytes | str, folder: Path, words: set[str]) -> dict[str, Any]:
    """Run source as folder/__main__.py, and return its requests and the exception that ended it, if any.

    The requests are JSON texts in sorted order: the engine does not care which comes first. The
    runtime keeps its state in context variables, so each call needs a new context.
    """
    monitor = Monitor.current = Monitor(words)
    config.CONFIG.set({})
    loop = asyncio.SelectorEventLoop(NeverIdleSelector())
    loop.set_default_executor(InlineExecutor())
    loop.set_exception_handler(lambda _loop, _context: None)
    asyncio.set_event_loop(loop)
    settings.configure(settings.Settings("project", "stack", monitor, monitor, dry_run=False))

    def program() -> None:
        # A dynamic provider is sent as pickled code, with the name of its file: that must not vary.
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = str(folder / "__main__.py")
        exec(compile(source, "__main__.py", "exec"), vars(module))

    result: dict[str, Any] = {}
    try:
        loop.run_until_complete(stack.run_in_stack(program))
    except BaseException as error:  # sys.exit is an outcome too
        result["exception"] = type(error).__name__
        result["traceback"] = "".join(traceback.format_exception(error, limit=-4, chain=False))
    settle(loop)
    loop.close()
    texts = (json.dumps(request, sort_keys=True) for request in monitor.requests)
    result["requests"] = sorted(text.replace(str(folder), "$PROGRAM") for text in texts)
    return result
