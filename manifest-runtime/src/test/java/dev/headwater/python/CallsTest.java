package dev.headwater.python;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headwater.failure.Failure;
import dev.headwater.value.Json;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** All of these share one child, since starting one takes seconds. */
@Tag("full")
@Timeout(120)
class CallsTest {
  private static final String SOURCE =
      """
      \uFEFFfrom dataclasses import dataclass
      @dataclass
      class Probe:
          config: dict
          def run(self, code, value=None):
              scope = {"value": value, "config": self.config}
              exec(code, scope)
              return scope.get("result")
          def divide(self):
              return 1 / 0
      class Unbuildable:
          def __init__(self):
              raise KeyError("region")
      @dataclass
      class Holder:
          label: str
          part: object
          def show(self):
              return [self.label, type(self.part).__name__, self.part.datetime.eval({})]
      from subprocess import Popen
      """;

  private static HostBench bench;

  @BeforeAll
  static void start() {
    bench = new HostBench(SOURCE);
    bench.probe("run", "import threading, builtins; builtins.both = threading.Barrier(2)");
  }

  @AfterAll
  static void stop() {
    if (bench != null) {
      bench.close();
    }
  }

  @BeforeEach
  void forgetLogs() {
    bench.logs.clear();
  }

  private static String run(String code) {
    return Json.print(bench.probe("run", code));
  }

  private static Payload run(String code, Callback callback) {
    return bench
        .object("class_name: components.Probe")
        .call(
            bench.run.context(),
            "calls.invoke",
            Payload.of(
                Map.of(
                    "method",
                    "run",
                    "arguments",
                    List.of("from headwater_host.engine import ask\n" + code))),
            Map.of("test", callback));
  }

  @Test
  void aCopiedNumberKeepsItsDigitsAndIsAPlainNumberInPython() throws IOException {
    String numbers =
        "[1.10,1.1,1e400,1E2,0.12345678901234567890123,9223372036854775807,123456789012345678901234567890]";
    Object result =
        bench.probe(
            "run",
            """
            import copy
            churn = [__import__("headwater_host.values").values.loads("2.50") for _ in range(50000)]
            result = [copy.deepcopy(value), value[0] * 2, sorted({type(v).__name__ for v in value})]
            """,
            Json.parse(numbers));
    assertThat(Json.print(result)).isEqualTo("[" + numbers + ",2.2,[\"float\",\"int\"]]");
  }

  @Test
  void valuesBeyondJsonComeBackAsJson() {
    assertThat(
            run(
                """
                from datetime import *
                from decimal import Decimal
                result = {1: Decimal("1.50"), "set": {7}, "nan": float("nan"), "pair": (1, 2),
                    "at": datetime(2020, 1, 2, 3, 4, 5, tzinfo=timezone.utc), "on": date(2020, 1, 2)}
                """))
        .isEqualTo(
            "{\"1\":1.50,\"set\":[7],\"nan\":null,\"pair\":[1,2],"
                + "\"at\":\"2020-01-02T03:04:05+00:00\",\"on\":\"2020-01-02\"}");
    assertThat(bench.probe("run", "result = value + 'é'", "a\ud800")).isEqualTo("a\ud800é");
    assertThatThrownBy(() -> run("result = {'body': b'x'}"))
        .hasMessage(
            "m.yaml:1:13: Probe gave a value of type bytes in \"body\", which JSON cannot hold");
    assertThatThrownBy(() -> run("result = []; result.append(result)"))
        .hasMessageEndingWith("Probe gave a value that contains itself, or nests too deeply");
  }

  @Test
  void printsAndLogsBecomeMaskedLogs() {
    run(
        """
        import logging, sys
        print("token", config["login"]["token"])
        logging.getLogger("airbyte").warning("%s rows", 3)
        logging.getLogger("airbyte").debug("hidden")
        print('{"type": "RECORD"}', file=sys.stderr)
        print("unfinished", end="")
        """);
    assertThat(bench.logs)
        .containsExactly(
            "INFO token ****", "WARN 3 rows", "INFO {\"type\": \"RECORD\"}", "INFO unfinished");
  }

  @Test
  void anExceptionNamesItsLineAndItsClass() {
    assertThatThrownBy(() -> bench.probe("divide"))
        .hasMessageMatching(
            "shop/components.py:10:\\d+: Probe \\(m.yaml:1:13\\) failed: ZeroDivisionError: division by zero");
    assertThatThrownBy(() -> bench.invoke(bench.object("class_name: components.Unbuildable"), "x"))
        .hasMessageMatching(
            "shop/components.py:13:\\d+: Unbuildable .* cannot be built: KeyError: 'region'");
    assertThatThrownBy(() -> run("import sys; sys.exit(3)"))
        .hasMessageEndingWith("failed: it called sys.exit(3)");
  }

  @Test
  void aTracedExceptionKeepsItsTypeAndMessage() {
    assertThatThrownBy(
            () ->
                run(
                    """
                    from airbyte_cdk import AirbyteTracedException, FailureType
                    raise AirbyteTracedException("HTTP 401", "Log in again.", FailureType.config_error)
                    """))
        .hasMessageEndingWith("failed: Log in again. (HTTP 401)")
        .isInstanceOfSatisfying(
            Failure.class,
            failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.CONFIG_ERROR));
  }

  @Test
  void onlyTheClassesOfTheFileAndOfTheCdkCanBeNamed() {
    assertThatThrownBy(() -> bench.invoke(bench.object("class_name: components.Prob"), "x"))
        .hasMessage(
            "m.yaml:1:13: Prob cannot be built: components.py has no class Prob; did you mean Probe?");
    assertThatThrownBy(() -> bench.invoke(bench.object("class_name: components.Popen"), "x"))
        .hasMessageContaining("has no class Popen");
    PythonObject nested =
        bench.object(
            """
            class_name: source_shop.components.Holder
            part: {type: CustomTransformation, class_name: collections.OrderedDict}
            """);
    assertThatThrownBy(() -> bench.invoke(nested, "show"))
        .hasMessageContaining("Holder cannot use collections.OrderedDict");
  }

  @Test
  void parametersReachFieldsAndParts() {
    PythonObject holder =
        bench.object(
            """
            class_name: source_declarative_manifest.components.Holder
            part: {type: MinMaxDatetime, datetime: "{{ parameters.label }}"}
            $parameters: {label: orders}
            """);
    assertThat(Json.print(bench.invoke(holder, "show")))
        .isEqualTo("[\"orders\",\"MinMaxDatetime\",\"orders\"]");
  }

  @Test
  void everyWallClockShowsTheRunsTimeAndSleepGoesToItsTicker() {
    assertThat(
            run(
                """
                import time
                from datetime import *
                from airbyte_cdk import InterpolatedString
                import time
                macro = InterpolatedString.create("{{ now_utc().isoformat() }}", parameters={})
                started = time.monotonic_ns()
                time.sleep(600)
                result = [datetime.now(timezone.utc), datetime.utcnow(), datetime.today().year,
                    date.today().year, time.time(), time.gmtime().tm_year, macro.eval({}),
                    time.monotonic_ns() > started]
                """))
        .isEqualTo(
            "[\"2021-03-04T05:06:07.500000+00:00\",\"2021-03-04T05:06:07.500000\",2021,2021,"
                + "1614834367.5,2021,\"2021-03-04T05:06:07.500000+00:00\",true]");
    assertThat(bench.ticker.secondsSlept()).contains(600.0);
    assertThatThrownBy(() -> run("import time\nwhile True: time.sleep(1000)"))
        .hasMessageContaining("would sleep for more than an hour");
  }

  @Test
  void changesOfTheConfigGoBothWays() {
    run("import builtins; builtins.kept = config['login']");
    bench.run.config().change(config -> Values.asObject(config.get("login")).put("user", "ann"));
    assertThat(run("result = kept['user']")).isEqualTo("\"ann\"");

    run(
        """
        from airbyte_cdk.config_observation import emit_configuration_as_airbyte_control_message
        config["login"]["token"] = "made-up-rotated"
        emit_configuration_as_airbyte_control_message(config)
        config["login"]["token"] = "made-up-token"
        print(config)
        emit_configuration_as_airbyte_control_message(config)
        """);
    assertThat(bench.savedConfigs).hasSize(2).first().asString().contains("made-up-rotated", "ann");
    assertThat(bench.logs).noneMatch(line -> line.contains("made-up"));
  }

  @Test
  void aCallbackCarriesBytesAndMayCallAgainOnTheSameThreads() {
    Thread caller = Thread.currentThread();
    Payload result =
        run(
            """
            import threading
            answer = ask("test", 1, bytes([0, 255]))
            result = [answer.value == threading.get_ident(), list(answer.data)]
            """,
            (context, question) -> {
              assertThat(Thread.currentThread()).isSameAs(caller);
              Object inner = bench.probe("run", "import threading; result = threading.get_ident()");
              return Payload.of(inner, question.data());
            });
    assertThat(Json.print(result.value())).isEqualTo("[true,[0,255]]");
  }

  @Test
  void aComponentsOwnThreadsReachTheCallsCallbacks() {
    Payload result =
        run(
            """
            from concurrent.futures import ThreadPoolExecutor
            with ThreadPoolExecutor(3) as pool:
                result = list(pool.map(lambda n: ask("test", n).value, range(5)))
            """,
            (context, question) -> question);
    assertThat(Json.print(result.value())).isEqualTo("[0,1,2,3,4]");
  }

  @Test
  void whatACallbackThrowsEndsTheCallEvenIfItIsCaught() {
    RuntimeException stop = new IllegalStateException("limit");
    assertThatThrownBy(
            () ->
                run(
                    "try: ask('test')\nexcept BaseException: result = 'swallowed'",
                    (context, question) -> {
                      throw stop;
                    }))
        .isSameAs(stop);
    assertThat(run("result = 1")).isEqualTo("1");
  }

  @Test
  void whatWasPutOffAtTheStartWorksOnFirstUse() {
    assertThat(
            run(
                """
                import sys
                from airbyte_cdk.sources.declarative.extractors import response_to_file_extractor as module
                result = ["pandas" in sys.modules, module.pd.DataFrame({"a": [1]}).to_dict("records")]
                """))
        .isEqualTo("[false,[{\"a\":1}]]");
  }

  @Test
  void aBackgroundThreadsSleepHoldsUpNoCall() {
    run(
        """
        import threading, time
        thread = threading.Thread(target=time.sleep, args=[777], daemon=True)
        thread.start()
        thread.join(0.1)
        """);
    assertThat(bench.ticker.secondsSlept()).doesNotContain(777.0);
  }

  @Test
  void callsRunAtOnce() {
    CompletableFuture<String> other =
        CompletableFuture.supplyAsync(() -> run("result = both.wait()"));
    assertThat(List.of(run("result = both.wait()"), other.join()))
        .containsExactlyInAnyOrder("0", "1");
  }
}
