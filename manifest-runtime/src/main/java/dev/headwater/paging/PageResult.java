package dev.headwater.paging;

import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.template.TemplateException;

/** What follows a page that has been read. */
public sealed interface PageResult {
  /** The end at a stop condition that tested true, as one that cannot be worked out also does. */
  static PageResult stoppedBy(Template stopCondition, Scope scope) {
    try {
      stopCondition.text(scope);
      return new LastPage("stop_condition was true");
    } catch (TemplateException typeError) {
      return new LastPage("stop_condition counts as true because it failed: " + typeError.reason());
    }
  }

  /** There is another page. */
  record NextPage(Object token) implements PageResult {}

  /** The slice has ended. */
  record LastPage(String reason) implements PageResult {}

  /** A data feed has reached what an earlier read got, so its other pages are left on purpose. */
  record CaughtUp() implements PageResult {}

  /** The API will not page any further, so paging must begin again. */
  record StartOver() implements PageResult {}
}
