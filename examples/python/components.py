from typing import Any

from airbyte_cdk.sources.declarative.transformations import RecordTransformation


class SplitSku(RecordTransformation):
    """Turns the SKU "ASSAM-SAMPLER" into the tea "assam" and the pack "sampler"."""

    def transform(self, record: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        record["tea"], _, record["pack"] = record["item"]["sku"].lower().rpartition("-")
