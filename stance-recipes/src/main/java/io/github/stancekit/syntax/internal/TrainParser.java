package io.github.stancekit.syntax.internal;

import io.github.stancekit.syntax.Conllu;
import io.github.stancekit.syntax.Token;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes the bundled weights: {@code TrainParser TREEBANK.conllu OUT.bin.gz}. */
public final class TrainParser {
  private static final int EPOCHS = 26;

  private TrainParser() {}

  /** Trains on the first argument and writes to the second. */
  public static void main(String[] args) throws IOException {
    if (args.length != 2) {
      throw new IllegalArgumentException("usage: TrainParser TREEBANK.conllu OUT.bin.gz");
    }
    ParserModel model = new ParserTrainer(treebank(Path.of(args[0]))).train(EPOCHS);
    model.write(Files.newOutputStream(Path.of(args[1])));
  }

  private static List<ParserTrainer.Gold> treebank(Path file) {
    List<ParserTrainer.Gold> treebank = new ArrayList<>();
    Conllu.read(
        file, document -> document.sentences().forEach(s -> treebank.add(gold(s.tokens()))));
    return treebank;
  }

  private static ParserTrainer.Gold gold(List<Token> tokens) {
    return new ParserTrainer.Gold(
        tokens.stream().map(Token::form).toList(),
        new ParserModel.Parse(
            tokens.stream().map(Token::universalTag).toList(),
            tokens.stream().map(Token::pennTag).toList(),
            tokens.stream().map(Token::head).toList(),
            tokens.stream().map(Token::relation).toList()));
  }
}
