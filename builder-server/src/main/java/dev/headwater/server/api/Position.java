package dev.headwater.server.api;

import org.eclipse.microprofile.openapi.annotations.media.Schema;

@Schema(
    description =
        "A place in a text. Lines and columns count from 1; line 0 means the text as a whole.")
public record Position(
    @Schema(
            description =
                "manifest.yaml, secrets/NAME.json, state, or another file in the connector's folder.")
        String file,
    int line,
    int column) {}
