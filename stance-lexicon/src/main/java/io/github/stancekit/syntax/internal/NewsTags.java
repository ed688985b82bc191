package io.github.stancekit.syntax.internal;

import static io.github.stancekit.syntax.internal.HashedWords.PAD;

import io.github.stancekit.internal.english.WordList;
import java.util.Set;

/**
 * Corrects tags before parsing, in patterns that are common in news and rare in the web treebank:
 * the verb of "Scientists point out that" and the adjective of "Leading scientists".
 */
record NewsTags(Tagger tagger, HashedWords words) {
  private static final Set<String> FINITE = Set.of("VBD", "VBZ", "VBP", "MD");

  void correct() {
    boolean verbSeen = false;
    for (int i = PAD; i < words.end() - 1; i++) {
      String word = words.lower[i];
      if (isAttributiveParticiple(i)) {
        tagger.assign(words, i, "ADJ/JJ");
      } else if (i > PAD
          && !tag(i).startsWith("V")
          && WordList.CLAUSE_OPENER.has(words.lower[i + 1])) {
        String before = tag(i - 1);
        if (word.equals("warning") && before.equals(",")) {
          tagger.assign(words, i, "VERB/VBG");
        } else if (!verbSeen && before.startsWith("NN") && !isRelative(i + 1)) {
          agree(i, before.endsWith("S"));
        }
      }
      verbSeen |= FINITE.contains(tag(i));
    }
  }

  private boolean isRelative(int i) {
    return words.lower[i].equals("that")
        && (tag(i + 1).startsWith("VB") || tag(i + 1).equals("MD"))
        && !tag(i + 1).equals("VBG");
  }

  private void agree(int i, boolean pluralSubject) {
    String word = words.lower[i];
    if (pluralSubject && WordList.NOUN_LIKE_VERB.has(word)) {
      tagger.assign(words, i, "VERB/VBP");
    } else if (!pluralSubject
        && word.endsWith("s")
        && WordList.NOUN_LIKE_VERB.has(word.substring(0, word.length() - 1))) {
      tagger.assign(words, i, "VERB/VBZ");
    }
  }

  private boolean isAttributiveParticiple(int i) {
    String word = words.lower[i];
    boolean compound = word.indexOf('-') > 0 && (word.endsWith("ed") || word.endsWith("ing"));
    if (!compound && !WordList.PARTICIPLE.has(word)) {
      return false;
    }
    boolean opensPhrase = i == PAD || Set.of("DT", "JJ", "PRP$", "POS").contains(tag(i - 1));
    boolean modifies = tag(i + 1).startsWith("NN") || tag(i + 1).equals("JJ");
    return compound ? modifies : opensPhrase && (modifies || (i > PAD && tag(i + 1).equals(",")));
  }

  private String tag(int i) {
    return i < PAD || i >= words.end() ? "" : tagger.penn(words.tag[i]);
  }
}
