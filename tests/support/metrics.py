"""Reads /metrics with Prometheus's own parser."""

from prometheus_client.parser import text_string_to_metric_families


async def figures(server):
    """By name without `vortejo_`. A histogram's bucket is under its name and bound."""
    families = text_string_to_metric_families(await server.get("/metrics", root=""))
    return {
        " ".join([sample.name.removeprefix("vortejo_"), *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }
