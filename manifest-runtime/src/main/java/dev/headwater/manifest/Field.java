package dev.headwater.manifest;

import dev.headwater.template.Variable;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a part of a component as a manifest field, named in snake case. A field is required unless
 * it is nullable, a boolean or has a default. An unmarked {@code Location} receives the component's
 * own.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Field {
  /** Stands for "no default", since empty text is one. */
  String NONE = "\0";

  /** One line for authors. */
  String value();

  /** The name in manifests, if it is not the part's own. */
  String name() default "";

  /** The default: JSON for a number, boolean, list or object, and otherwise the text itself. */
  String orElse() default NONE;

  /** The component meant when {@code type:} is left out, where several could stand here. */
  String impliedType() default "";

  /** Whether a scalar or list in place of the whole component is this field's value. */
  boolean shorthand() default false;

  /** JSON Schema for a field whose Java type is too loose to derive one from. */
  String schema() default "";

  /** The record that describes this field in the schema, for data that is passed on unread. */
  Class<?> describedBy() default Object.class;

  /** Whether empty text counts as a value of this optional field, rather than as none. */
  boolean keepsEmpty() default false;

  /** Whether this is Headwater's addition to Airbyte's format. */
  boolean extension() default false;

  /**
   * Whether a {@code $parameters} value of this name fills the field. An addition with a common
   * name says no, since older manifests may use that name for something else.
   */
  boolean takesParameter() default true;

  /**
   * The variables that the engine binds for this field. Its templates, and those of the components
   * inside it, see these as well as what the fields around it see. Every template sees the config
   * and the parameters, and one that sees the slice sees its other names too.
   */
  Variable[] sees() default {};

  /**
   * Whether the field is set up once for a stream, and so sees none of the variables that the
   * fields around it get for each request.
   */
  boolean perStream() default false;
}
