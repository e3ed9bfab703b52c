package dev.headwater.sync.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestTag;
import org.junit.platform.launcher.PostDiscoveryFilter;

/**
 * A test that takes an {@link Engine}. It runs on DuckDB in its own class, and on PostgreSQL in a
 * subclass that {@code OnPostgresTest} lists. A parameterized test would not do, since its runs
 * cannot have different tags.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
@Tag(OnBothDatabases.TAG)
@ExtendWith(OnBothDatabases.Resolver.class)
public @interface OnBothDatabases {
  String TAG = "both-databases";

  /** The tag of the subclasses. */
  String ON_POSTGRES = "on-postgres";

  /** Gives a test its engine. */
  final class Resolver extends TypeBasedParameterResolver<Engine> {
    @Override
    public Engine resolveParameter(ParameterContext parameter, ExtensionContext test) {
      return test.getTags().contains(ON_POSTGRES) ? Engine.POSTGRES : Engine.DUCKDB;
    }
  }

  /** Keeps the subclasses from repeating the other tests that they inherit. */
  final class Filter implements PostDiscoveryFilter {
    @Override
    public FilterResult apply(TestDescriptor test) {
      return FilterResult.includedIf(
          !test.getTags().contains(TestTag.create(ON_POSTGRES))
              || test.getTags().contains(TestTag.create(TAG)));
    }
  }
}
