package dev.headwater.manifest;

import org.jspecify.annotations.Nullable;

/** Supplies the custom classes that no plug-in does. */
public interface ForeignClasses {
  /** The component for a role, or null if the class or the role is not one of these. */
  @Nullable Object bind(CustomDefinition definition, Class<?> role);

  /** What an error adds about a class that was not bound, or empty text. */
  String whyNot(String className);
}
