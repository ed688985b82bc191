package io.github.stancekit.syntax;

import io.github.stancekit.Span;
import io.github.stancekit.syntax.internal.ParserInput;
import io.github.stancekit.syntax.internal.ParserModel;
import java.util.ArrayList;
import java.util.List;

/** Runs the bundled parser on each sentence of a text. */
final class EnglishAnalyzer implements TextAnalyzer {
  @Override
  public List<Sentence> analyze(String text) {
    List<Sentence> sentences = new ArrayList<>();
    for (List<List<Span>> paragraph : ParserInput.paragraphs(text)) {
      for (int i = 0; i < paragraph.size(); i++) {
        sentences.add(Sentence.of(parse(paragraph.get(i)), i == 0));
      }
    }
    return sentences;
  }

  private static List<Token> parse(List<Span> spans) {
    List<String> forms = spans.stream().map(Span::text).toList();
    ParserModel.Parse parse = ParserModel.english().parse(forms);
    List<Token> tokens = new ArrayList<>(spans.size());
    for (int i = 0; i < spans.size(); i++) {
      tokens.add(
          Token.builder(forms.get(i), spans.get(i).start())
              .tags(parse.universalTags().get(i), parse.tags().get(i))
              .head(parse.heads().get(i), parse.relations().get(i))
              .build());
    }
    return tokens;
  }
}
