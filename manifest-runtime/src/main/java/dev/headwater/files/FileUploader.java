package dev.headwater.files;

import static dev.headwater.template.Variable.DOWNLOAD_TARGET;
import static dev.headwater.template.Variable.NEXT_PAGE_TOKEN;
import static dev.headwater.template.Variable.RECORD;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.decoding.DecodedResponse;
import dev.headwater.decoding.Decoder;
import dev.headwater.decoding.UnreadableResponse;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.http.Response;
import dev.headwater.http.Spool;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.records.Extractor;
import dev.headwater.requests.HttpRequester;
import dev.headwater.requests.JudgedResponse;
import dev.headwater.requests.RequestSender;
import dev.headwater.retry.Action;
import dev.headwater.run.Context;
import dev.headwater.run.Slice;
import dev.headwater.template.Template;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The declaration of a stream's files. */
@Component("Downloads a file for each record, and leaves it for the destination to pick up.")
public record FileUploader(
    Location location,
    @Field(
            value = "The request for a file.",
            sees = {NEXT_PAGE_TOKEN, DOWNLOAD_TARGET})
        HttpRequester requester,
    @Field(value = "Finds the download_target in the record.", impliedType = "DpathExtractor")
        Extractor downloadTargetExtractor,
    @Field(
            value = "Finds the file's text in a JSON response. By default the body is the file.",
            impliedType = "DpathExtractor")
        @Nullable Extractor fileExtractor,
    @Field(
            value = "The file's path under the stream's folder. By default a random name.",
            sees = RECORD)
        @Nullable Template filenameExtractor) {
  /** Fetches a record's file through the opened {@code requester}, and gives the record to emit. */
  public Map<String, @Nullable Object> fetch(
      RequestSender sender, Context context, Map<String, @Nullable Object> record) {
    String target = targetOf(record, context);
    try (JudgedResponse answer =
        sender.lookUp(context, Slice.WHOLE.withExtraField("download_target", target))) {
      if (answer.action() != Action.SUCCESS) {
        return record;
      }
      String name =
          filenameExtractor == null
              ? UUID.randomUUID().toString()
              : filenameExtractor.text(context.scope().with("record", record));
      Spool content = contentOf(answer.response(), context);
      return context.run().stagingFolder().save(record, name, content, context, location);
    }
  }

  private String targetOf(Map<String, @Nullable Object> record, Context context) {
    Response json = Response.standingFor(Json.print(record));
    Object target = Uncheck.get(() -> first(downloadTargetExtractor, json, context));
    if (!(target instanceof String || target instanceof Number)) {
      throw Failure.system(
          downloadTargetExtractor.location(),
          "a record's download target must be text, not "
              + Values.kindOf(target)
              + "; filter out the records that have no file");
    }
    return target.toString();
  }

  private Spool contentOf(Response response, Context context) {
    if (fileExtractor == null) {
      return response.body().bytes();
    }
    try {
      Object content = first(fileExtractor, response, context);
      if (content == null) {
        throw new IOException("file_extractor finds nothing in it");
      }
      return Spool.of(
          (content instanceof String text ? text : Json.print(content)).getBytes(UTF_8));
    } catch (IOException unreadable) {
      throw new UnreadableResponse(
          fileExtractor.location(), response, unreadable, context.run().secrets());
    }
  }

  private static @Nullable Object first(Extractor extractor, Response response, Context context)
      throws IOException {
    List<@Nullable Object> found = new ArrayList<>();
    extractor.extract(new DecodedResponse(response, Decoder.json(), context), found::add);
    return found.isEmpty() ? null : found.get(0);
  }
}
