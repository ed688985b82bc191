package io.github.stancekit.internal.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.stancekit.testing.TinyTransformer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenizerTest {
  @TempDir Path folder;

  private Tokenizer open() {
    Path model = TinyTransformer.write(folder, "bert", TinyTransformer.ENTAILMENT);
    return Tokenizer.open(model.resolve(Checkpoint.TOKENIZER), 48);
  }

  @Test
  void whatItRemembersNeverReachesAnotherRow() {
    List<String> words = List.of("good", "great", "bad", "awful");
    try (Tokenizer tokenizer = open()) {
      long good = tokenizer.id("good").orElseThrow();
      IntStream.range(0, 3000)
          .parallel()
          .forEach(
              i -> {
                int text = i / 3 % 4;
                int target = i % 4;
                // The spaces make more targets than are kept.
                Tokens row =
                    tokenizer.encode(words.get(text), words.get(target) + " ".repeat(i % 600));
                assertThat(row.ids).containsExactly(1, good + text, 2, good + target, 2);
              });
    }
  }

  @Test
  void aClosedOneRefusesInsteadOfCrashing() {
    Tokenizer tokenizer = open();
    tokenizer.close();
    tokenizer.close();
    assertThatIllegalStateException().isThrownBy(() -> tokenizer.encode("good"));
  }
}
