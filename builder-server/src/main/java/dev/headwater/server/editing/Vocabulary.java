package dev.headwater.server.editing;

import dev.headwater.inspect.TemplateLanguage;
import dev.headwater.server.api.EditingApi.TemplateVocabulary;
import dev.headwater.server.api.EditingApi.TemplateWord;
import java.util.List;

/** The names that templates can use, as the API sends them. */
public final class Vocabulary {
  private Vocabulary() {}

  public static TemplateVocabulary ofTemplates() {
    return new TemplateVocabulary(
        words(TemplateLanguage.variables()),
        words(TemplateLanguage.macros()),
        words(TemplateLanguage.filters()));
  }

  private static List<TemplateWord> words(List<TemplateLanguage.Word> words) {
    return words.stream()
        .map(word -> new TemplateWord(word.name(), word.signature(), word.description()))
        .toList();
  }
}
