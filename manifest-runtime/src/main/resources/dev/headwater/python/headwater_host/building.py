"""Builds components from their definitions, with the CDK's own factory."""

from collections.abc import Callable, Iterable, Mapping
from inspect import getfullargspec
from typing import Any, get_type_hints

from airbyte_cdk.sources.declarative.models import (
    declarative_component_schema as models,
)
from airbyte_cdk.sources.declarative.parsers.manifest_component_transformer import (
    ManifestComponentTransformer,
)
from airbyte_cdk.sources.declarative.parsers.model_to_component_factory import (
    ModelToComponentFactory,
)
from airbyte_cdk.sources.message import MessageRepository
from airbyte_protocol_dataclasses.models import AirbyteMessage

from headwater_host import channel, classes, config


class Messages(MessageRepository):
    """Passes on a component's logs and changes of the config as they are made."""

    def emit_message(self, message: AirbyteMessage) -> None:
        if message.control and message.control.connectorConfig:
            config.announce(message.control.connectorConfig.config)
        elif message.log:
            channel.log(message.log.level.value, message.log.message)

    def log_message(self, level: object, message_provider: Callable[[], object]) -> None:
        """These are the CDK's copies of requests, which the engine reports itself."""

    def consume_queue(self) -> Iterable[AirbyteMessage]:
        return ()


class Factory(ModelToComponentFactory):
    def __init__(self) -> None:
        super().__init__(message_repository=Messages(), disable_cache=True)
        self._given: list[Mapping[str, object]] = []

    @staticmethod
    def _get_class_from_fully_qualified_class_name(
        full_qualified_class_name: str, *_: object, **__: object
    ) -> type:
        return classes.named(full_qualified_class_name)

    def create_custom_component(self, model: Any, config: Any, **arguments: Any) -> Any:
        self._given.append(arguments)
        try:
            return super().create_custom_component(model, config, **arguments)
        finally:
            self._given.pop()

    def _with_given(self, part: dict[str, Any]) -> dict[str, Any]:
        """Older CDKs hand a part its parent's arguments only through $parameters.

        A retriever's selector would otherwise go without the stream's transformations.
        """
        model = self.TYPE_NAME_TO_MODEL.get(part["type"])
        if model is None:
            return part
        taken = getfullargspec(self.PYDANTIC_MODEL_TO_CONSTRUCTOR[model]).kwonlyargs
        given = {name: value for name, value in self._given[-1].items() if name in taken}
        return {**part, "$parameters": {**part.get("$parameters", {}), **given}} if given else part

    def _create_nested_component(
        self, model: Any, model_field: str, model_value: Any, *arguments: Any, **options: Any
    ) -> Any:
        """Leaves alone what the class does not take, such as a parameter that has a "type" key."""
        if model_field not in get_type_hints(classes.named(model.class_name)):
            return model_value
        if not options:
            model_value = self._with_given(model_value)
        return super()._create_nested_component(
            model, model_field, model_value, *arguments, **options
        )


def propagated(definition: Mapping[str, Any], outer_parameters_win: bool = False) -> dict[str, Any]:
    """The definition with its types implied and its $parameters passed down to all its parts."""
    # Only the CDKs that have dynamic streams know this option.
    options = {"use_parent_parameters": True} if outer_parameters_win else {}
    transformer = ManifestComponentTransformer()
    return dict(transformer.propagate_types_and_parameters("", definition, {}, **options))


def build(definition: Mapping[str, Any], **arguments: object) -> Any:
    """Builds a custom or a built-in component from a definition that has been propagated."""
    kind = definition["type"]
    if "class_name" in definition and kind.startswith("Custom"):
        # The custom models differ only in name, and each CDK lacks some of them.
        kind = kind if hasattr(models, kind) else "CustomTransformation"
        definition = {"$parameters": {}, **definition, "type": kind}
    return Factory().create_component(
        getattr(models, kind), definition, config.current, **arguments
    )
