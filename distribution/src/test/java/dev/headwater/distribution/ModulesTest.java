package dev.headwater.distribution;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the arrows between the modules. It lives here because only this module sees them all. */
class ModulesTest {
  private static final JavaClasses ALL = new ClassFileImporter().importPackages("dev.headwater");

  private static final DescribedPredicate<JavaClass> PROTOCOL = module("protocol");
  private static final DescribedPredicate<JavaClass> RUNTIME = module("manifest-runtime");
  private static final DescribedPredicate<JavaClass> SYNC_CORE = module("sync/core");
  private static final DescribedPredicate<JavaClass> SERVER = module("builder-server");

  /** What a listener hears, or a connector is built with. The rest of their packages is closed. */
  private static final Set<String> SHARED_WITH_SIBLINGS =
      Set.of(
          "run.CursorStart",
          "run.Doubt",
          "run.Exchange",
          "run.FileRecord",
          "run.Limit",
          "run.Listener",
          "run.Origin",
          "run.Problem",
          "run.Remedy",
          "run.Selection",
          "run.Slice",
          "run.Threads",
          "tokens.TokenHistory",
          "tokens.TokenKeeper");

  private static DescribedPredicate<JavaClass> module(String folder) {
    return describe(
        folder,
        type ->
            type.getSource()
                .filter(source -> source.getUri().toString().contains("/" + folder + "/target/"))
                .isPresent());
  }

  @Test
  void arrowsPointOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("server")
        .definedBy(SERVER)
        .layer("tools")
        .definedBy(module("connector-tools"))
        .layer("sync cli")
        .definedBy(module("sync/cli"))
        .layer("sync temporal")
        .definedBy(module("sync/temporal"))
        .layer("sync capture")
        .definedBy(module("sync/capture"))
        .layer("sync schedule")
        .definedBy(module("sync/schedule"))
        .layer("sync sql")
        .definedBy(module("sync/sql"))
        .layer("sync core")
        .definedBy(SYNC_CORE)
        .layer("runtime")
        .definedBy(RUNTIME)
        .layer("protocol")
        .definedBy(PROTOCOL)
        .whereLayer("server")
        .mayOnlyAccessLayers(
            "tools", "sync schedule", "sync sql", "sync core", "runtime", "protocol")
        .whereLayer("tools")
        .mayOnlyAccessLayers("runtime", "protocol")
        .whereLayer("sync cli")
        .mayOnlyAccessLayers("sync schedule", "sync sql", "sync core", "runtime", "protocol")
        .whereLayer("sync temporal")
        .mayOnlyAccessLayers("sync schedule", "sync core", "runtime", "protocol")
        .whereLayer("sync capture")
        .mayOnlyAccessLayers("sync sql", "sync core", "runtime", "protocol")
        .whereLayer("sync schedule")
        .mayOnlyAccessLayers("sync core", "runtime", "protocol")
        .whereLayer("sync sql")
        .mayOnlyAccessLayers("sync core", "runtime", "protocol")
        .whereLayer("sync core")
        .mayOnlyAccessLayers("runtime", "protocol")
        .whereLayer("runtime")
        .mayOnlyAccessLayers("protocol")
        .whereLayer("protocol")
        .mayNotAccessAnyLayer()
        .check(ALL);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.headwater.(**)").should().beFreeOfCycles().check(ALL);
  }

  @Test
  void theRuntimeIsEnteredThroughItsFacades() {
    DescribedPredicate<JavaClass> open =
        resideInAnyPackage(
                "dev.headwater.engine",
                "dev.headwater.inspect",
                "dev.headwater.airbyte",
                "dev.headwater.recording",
                "dev.headwater.http",
                "dev.headwater.cli",
                "dev.headwater.spi")
            .or(describe("are shared", type -> SHARED_WITH_SIBLINGS.contains(outerName(type))));
    noClasses().that(not(RUNTIME)).should().dependOnClassesThat(RUNTIME.and(not(open))).check(ALL);
  }

  @Test
  void theSyncCoreKnowsNoDatabase() {
    noClasses()
        .that(SYNC_CORE)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "org.duckdb..", "org.postgresql..")
        .check(ALL);
  }

  @Test
  void sqlIsEnteredThroughItsFactories() {
    noClasses()
        .that(not(module("sync/sql")))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.headwater.sync.sql.*..")
        .check(ALL);
  }

  @Test
  void onlyOneModuleKnowsTemporal() {
    noClasses()
        .that(not(module("sync/temporal")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.temporal..", "io.grpc..")
        .check(ALL);
  }

  @Test
  void onlyOneModuleKnowsDebeziumAndTheSourcesDrivers() {
    noClasses()
        .that(not(module("sync/capture")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.debezium..",
            "org.apache.kafka..",
            "com.mongodb..",
            "org.bson..",
            "com.github.shyiko..",
            "org.mariadb..")
        .check(ALL);
  }

  @Test
  void onlyTheServerKnowsQuarkus() {
    noClasses()
        .that(not(SERVER))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.quarkus..", "io.smallrye..", "io.vertx..", "jakarta..")
        .check(ALL);
  }

  @Test
  void theServerMakesNoThreadsOfItsOwn() {
    noClasses()
        .that(SERVER)
        .should()
        .callConstructorWhere(
            describe("a thread", call -> call.getTargetOwner().isAssignableTo(Thread.class)))
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching("java.util.concurrent.Executors|dev.headwater.run.Threads")
        .check(ALL);
  }

  private static String outerName(JavaClass type) {
    return type.getBaseComponentType().getName().replaceAll("^dev\\.headwater\\.|\\$.*", "");
  }
}
