package dev.headwater.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.commons.support.AnnotationSupport.findAnnotatedMethods;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;
import static org.junit.platform.commons.support.ReflectionSupport.findAllClassesInPackage;

import dev.headwater.sync.testing.OnBothDatabases;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs each test that is marked {@link OnBothDatabases} on PostgreSQL. */
@Tag("full")
class OnPostgresTest {
  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class ColumnChoices extends ColumnChoicesTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class InferredColumns extends InferredColumnsTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class Commands extends CommandsTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class ChangeFeed extends ChangeFeedTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class ConnectionFile extends ConnectionFileTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class Deduplication extends DeduplicationTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class Dependents extends DependentsTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class Drift extends DriftTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class HeldBack extends HeldBackTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class History extends HistoryTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class KeysAndCursors extends KeysAndCursorsTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class ManifestSync extends ManifestSyncTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class Migration extends MigrationTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class Modes extends ModesTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class State extends StateTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class TempFolder extends TempFolderTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class TwoConfigs extends TwoConfigsTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class Types extends TypesTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class EndlessSource extends EndlessSourceTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class ChildTables extends ChildTablesTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class RandomChildren extends RandomChildrenTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class Privacy extends PrivacyTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class Housekeeping extends HousekeepingTest {}

  @Nested
  @Tag(OnBothDatabases.ON_POSTGRES)
  class ChoicesTogether extends ChoicesTogetherTest {}

  @Test
  void noClassIsLeftOut() {
    List<Class<?>> marked =
        findAllClassesInPackage(
            getClass().getPackageName(),
            type -> !findAnnotatedMethods(type, OnBothDatabases.class, TOP_DOWN).isEmpty(),
            name -> name.endsWith("Test"));

    assertThat(getClass().getDeclaredClasses())
        .<Class<?>>extracting(Class::getSuperclass)
        .containsExactlyInAnyOrderElementsOf(marked);
  }
}
