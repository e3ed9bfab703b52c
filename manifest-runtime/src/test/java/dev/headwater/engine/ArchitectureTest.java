package dev.headwater.engine;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses RUNTIME =
      new ClassFileImporter()
          .importUrl(Manifest.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void onlyTheEntryPointsTouchTheProcess() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.headwater.cli", "dev.headwater.api")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .check(RUNTIME);
  }

  @Test
  void pluginsNeedNothingButTheSpi() {
    classes()
        .that()
        .resideInAPackage("dev.headwater.spi")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.headwater.spi", "java..", "org.jspecify..")
        .check(RUNTIME);
  }

  @Test
  void theEngineKnowsNothingOfTheProtocol() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.headwater.cli", "dev.headwater.airbyte")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.headwater.cli", "dev.headwater.airbyte")
        .check(RUNTIME);
  }
}
