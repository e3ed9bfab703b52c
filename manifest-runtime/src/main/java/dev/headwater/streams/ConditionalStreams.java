package dev.headwater.streams;

import dev.headwater.manifest.Component;
import dev.headwater.manifest.Deferred;
import dev.headwater.manifest.Field;
import dev.headwater.template.Template;
import java.util.List;

@Component("Streams that exist only under some configs.")
record ConditionalStreams(
    @Field("The streams exist when this is true.") Template condition,
    @Field(value = "The streams.", impliedType = "DeclarativeStream")
        List<Deferred<StreamEntry>> streams)
    implements StreamEntry {}
