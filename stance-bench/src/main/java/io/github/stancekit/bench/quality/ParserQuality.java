package io.github.stancekit.bench.quality;

import io.github.stancekit.bench.BenchData;
import io.github.stancekit.syntax.Conllu;
import io.github.stancekit.syntax.Sentence;
import io.github.stancekit.syntax.Token;
import io.github.stancekit.syntax.internal.ParserModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Scores the bundled parser on a split of the English Web Treebank (default: test), from gold
 * tokens and its own tags. Punctuation counts, and a relation must match with its subtype.
 */
public final class ParserQuality {
  private ParserQuality() {}

  public static void main(String[] args) {
    String split = args.length > 0 ? args[0] : "test";
    List<Sentence> sentences = new ArrayList<>();
    Conllu.read(
        BenchData.path("ud_ewt/" + split + ".conllu.gz"), d -> sentences.addAll(d.sentences()));
    double tokens = 0;
    int universal = 0;
    int penn = 0;
    int attached = 0;
    int labelled = 0;
    for (Sentence sentence : sentences) {
      List<Token> gold = sentence.tokens();
      ParserModel.Parse parse =
          ParserModel.english().parse(gold.stream().map(Token::form).toList());
      for (int i = 0; i < gold.size(); i++) {
        Token token = gold.get(i);
        boolean head = parse.heads().get(i) == token.head();
        tokens++;
        universal += parse.universalTags().get(i).equals(token.universalTag()) ? 1 : 0;
        penn += parse.tags().get(i).equals(token.pennTag()) ? 1 : 0;
        attached += head ? 1 : 0;
        labelled += head && parse.relations().get(i).equals(token.relation()) ? 1 : 0;
      }
    }
    System.out.printf(
        Locale.ROOT,
        "EWT %s, %.0f tokens: UPOS %.3f XPOS %.3f UAS %.3f LAS %.3f%n",
        split,
        tokens,
        universal / tokens,
        penn / tokens,
        attached / tokens,
        labelled / tokens);
  }
}
