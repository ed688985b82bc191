package io.github.stancekit.framing;

import static io.github.stancekit.framing.Tree.NONE;

import io.github.stancekit.framing.Attribution.Source;
import io.github.stancekit.internal.english.WordList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves pronouns, bare surnames and abbreviations to the earlier full mention. */
final class Mentions {
  private static final int LOOK_BACK = 60;

  private enum Sort {
    MALE,
    FEMALE,
    PERSON,
    THING,
    PLURAL,
    UNKNOWN;

    boolean isGendered() {
      return this == MALE || this == FEMALE;
    }
  }

  private static final Map<String, Sort> PRONOUNS =
      Map.of(
          "he", Sort.MALE,
          "his", Sort.MALE,
          "she", Sort.FEMALE,
          "her", Sort.FEMALE,
          "it", Sort.THING,
          "its", Sort.THING,
          "they", Sort.PLURAL,
          "their", Sort.PLURAL);

  private static final class Entity {
    final String name;
    final boolean named;
    Sort kind;

    /** Whether it has two names or has spoken, as "China" and "Facebook" seldom have. */
    boolean mayBePerson;

    Entity(String name, boolean named, Sort kind) {
      this.name = name;
      this.named = named;
      this.kind = kind;
    }
  }

  private record Mention(Entity entity, int token, boolean subject, boolean speaker) {}

  private final Tree tree;
  private final Quotations quotations;
  private final @Nullable Entity[] entityAt;
  private final List<Mention> mentions = new ArrayList<>();
  private final Map<String, Entity> byName = new HashMap<>();
  private final Map<String, String> abbreviations = new HashMap<>();

  /** The head words of the sources of statements, and the tokens of what they state. */
  private final boolean[] speaks;

  private final boolean[] stated;

  Mentions(Tree tree, Quotations quotations, List<Attribution> attributions) {
    this.tree = tree;
    this.quotations = quotations;
    entityAt = new Entity[tree.size()];
    speaks = new boolean[tree.size()];
    stated = new boolean[tree.size()];
    for (Attribution attribution : attributions) {
      Source source = attribution.source();
      if (source != null && attribution.kind().isStatement()) {
        int named = nameBeside(source.head());
        speaks[named == NONE ? source.head() : named] = true;
        Arrays.fill(stated, attribution.opinion().from(), attribution.opinion().to(), true);
      }
    }
    for (int i = 0; i < tree.size(); ) {
      int end = nameEnd(i);
      if (end > i) {
        name(new Range(i, end));
      } else if (PRONOUNS.containsKey(tree.word(i))) {
        pronoun(i);
      } else if (tree.is(i, "NOUN") && tree.relation(i).startsWith("nsubj")) {
        description(i);
      }
      i = Math.max(end, i + 1);
    }
  }

  /** Who the source is, or its own words if the text says no more. */
  String of(Source source) {
    int head = source.head();
    int named = nameBeside(head);
    Entity entity = entityAt[named != NONE && source.range().contains(named) ? named : head];
    boolean several = tree.childAfter(head, "conj") != NONE;
    return entity != null && !several && (entity.named || tree.is(head, "PRON"))
        ? entity.name
        : plain(source.range());
  }

  /** What an abbreviation that the text defines stands for, and otherwise the word itself. */
  String expand(String word) {
    return abbreviations.getOrDefault(word, word);
  }

  /** The name in "climate scientist Ana Ruiz" or "a scientist, Ana Ruiz". */
  private int nameBeside(int noun) {
    if (tree.is(noun, "PROPN") && !WordList.TITLE.has(tree.word(noun))) {
      return NONE;
    }
    return tree.is(noun + 1, "PROPN")
        ? noun + 1
        : tree.child(noun, i -> tree.relation(i).equals("appos") && tree.is(i, "PROPN"));
  }

  private boolean isNamePart(int i) {
    return tree.isCapitalized(i)
        && !WordList.TIME.has(tree.word(i))
        && (tree.is(i, "PROPN")
            || (tree.sentence(i).from() < i
                && !quotations.isQuotationMark(i - 1)
                && (tree.is(i, "ADJ") || tree.is(i, "NOUN") || tree.is(i, "VERB"))));
  }

  private int nameEnd(int start) {
    int limit = tree.sentence(start).to();
    int end = start;
    while (end < limit && isNamePart(end)) {
      end++;

      boolean connective =
          WordList.CONNECTIVE.has(tree.word(end)) && WordList.ORGANIZATION.has(tree.word(end - 1));
      boolean particle = WordList.NAME_PARTICLE.has(tree.word(end));
      if ((connective || particle) && end + 1 < limit && isNamePart(end + 1)) {
        end++;
      }
    }
    return end;
  }

  private void name(Range range) {
    int from = range.from();
    Sort kind = Sort.UNKNOWN;
    for (int i = from; i < range.to() - 1; i++) {
      String word = tree.word(i).replace(".", "");
      if (WordList.TITLE.has(word)
          && !isOrganization(new Range(i + 1, range.to()))
          && !WordList.TITLE.has(tree.word(range.to() - 1))) {
        from = i + 1;
        kind = gender(word, kind == Sort.UNKNOWN ? Sort.PERSON : kind);
      }
    }
    Range proper = new Range(from, range.to());
    String name = plain(proper);
    boolean abbreviation = name.length() > 1 && name.equals(name.toUpperCase(Locale.ROOT));
    if (kind == Sort.UNKNOWN
        && (isOrganization(proper) || abbreviation || tree.word(from - 1).equals("the"))) {
      kind = WordList.TITLE.has(tree.word(proper.to() - 1)) ? Sort.UNKNOWN : Sort.THING;
    } else if (kind == Sort.UNKNOWN
        && tree.tag(proper.to() - 1).equals("NNPS")
        && !isGivenName(from)) {
      kind = Sort.PLURAL;
    } else if (kind == Sort.UNKNOWN || kind == Sort.PERSON) {
      kind = proper.size() > 1 ? gender(tree.word(from), kind) : kind;
    }
    Entity entity = known(name, kind);
    if (abbreviation && tree.isMark(from - 1, "(") && from > 1) {
      Entity spelled = entityAt[from - 2];
      if (spelled != null
          && spelled.name.charAt(0) == name.charAt(0)
          && spelled.name.contains(" ")) {
        abbreviations.put(name, spelled.name);
        byName.put(name, spelled);
        byName.put(Sort.THING + " " + name, spelled);
        entity = spelled;
      }
    }
    if (proper.size() > 1
        && entity.kind != Sort.THING
        && entity.kind != Sort.PLURAL
        && !WordList.TITLE.has(tree.word(proper.to() - 1))) {
      byName.put(name.substring(name.lastIndexOf(' ') + 1), entity);
      byName.put(entity.kind + " " + name.substring(name.lastIndexOf(' ') + 1), entity);
    }
    Arrays.fill(entityAt, range.from(), range.to(), entity);
    mention(entity, range);
    pair(entity, range);
  }

  /** "Ana Ruiz and Bo Lind" may come back as "they". */
  private void pair(Entity second, Range range) {
    int before = range.from() - 2;
    Entity first = before >= 0 && tree.word(before + 1).equals("and") ? entityAt[before] : null;
    if (first != null && first.named) {
      int start = before;
      while (start > 0 && first.equals(entityAt[start - 1])) {
        start--;
      }
      Entity both = new Entity(first.name + " and " + second.name, false, Sort.PLURAL);
      mention(both, new Range(start, range.to()));
    }
  }

  /** "Mrs. Lee" is the woman of that name, even if a Mr. Lee came between. */
  private Entity known(String name, Sort kind) {
    Entity entity = byName.getOrDefault(kind + " " + name, byName.get(name));
    if (entity == null || (kind.isGendered() && entity.kind.isGendered() && kind != entity.kind)) {
      entity = new Entity(name, true, kind);
      byName.put(name, entity);
      byName.put(kind + " " + name, entity);
    } else if (entity.kind == Sort.UNKNOWN || (entity.kind == Sort.PERSON && kind.isGendered())) {
      entity.kind = kind;
    }
    return entity;
  }

  private boolean isGivenName(int i) {
    return gender(tree.word(i), Sort.UNKNOWN).isGendered();
  }

  private boolean isOrganization(Range range) {
    return tree.any(
        range.from(), range.to(), i -> WordList.ORGANIZATION.has(tree.word(i).replace(".", "")));
  }

  private static Sort gender(String word, Sort otherwise) {
    return WordList.MALE.has(word)
        ? Sort.MALE
        : WordList.FEMALE.has(word) ? Sort.FEMALE : otherwise;
  }

  private void description(int noun) {
    if (nameBeside(noun) != NONE) {
      return;
    }
    String word = tree.word(noun);
    Sort kind =
        tree.tag(noun).equals("NNS")
            ? Sort.PLURAL
            : gender(word, WordList.PERSON.has(word) ? Sort.PERSON : Sort.THING);
    Range range = tree.trim(tree.subtree(noun).from(), noun + 1);
    if (!range.isEmpty()) {
      mention(new Entity(plain(range), false, kind), new Range(noun, noun + 1));
    }
  }

  private void mention(Entity entity, Range range) {
    if (quotations.around(range.from()) != null) {
      return;
    }
    boolean subject =
        tree.any(
            range.from(),
            range.to(),
            i ->
                tree.relation(i).startsWith("nsubj")
                    || (tree.relation(tree.head(i)).startsWith("nsubj")
                        && nameBeside(tree.head(i)) == i)
                    || (WordList.SPEECH.has(tree.base(i - 1)) && quotations.around(i - 2) != null));
    boolean speaker =
        tree.any(range.from(), range.to(), i -> speaks[i]) || (range.size() > 1 && isMet(range));
    entity.mayBePerson |= speaker || range.size() > 1;
    mentions.add(new Mention(entity, range.from(), subject || speaker, speaker));
  }

  /** In "I met Ana Ruiz" or "we spoke to Ana Ruiz", the writer brings on the next speaker. */
  private boolean isMet(Range name) {
    int verb = tree.is(name.from() - 1, "ADP") ? name.from() - 2 : name.from() - 1;
    return tree.is(verb, "VERB") && WordList.WRITER.has(tree.word(tree.child(verb, "nsubj")));
  }

  /** Prefers what is recent, a subject, the last speaker, and what is known to be of its class. */
  private void pronoun(int token) {
    Sort wanted = PRONOUNS.getOrDefault(tree.word(token), Sort.UNKNOWN);
    boolean personal = wanted.isGendered();
    Entity best = null;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (Mention mention :
        mentions.subList(Math.max(0, mentions.size() - LOOK_BACK), mentions.size())) {
      Sort kind = mention.entity.kind;
      int distance = tree.sentenceNumber(token) - tree.sentenceNumber(mention.token);
      boolean possible =
          kind == wanted
              || (personal && kind == Sort.PERSON)
              || (kind == Sort.UNKNOWN && wanted != Sort.PLURAL && mention.subject);
      // In "Prices rose, it said", the subject of the opinion is not the speaker.
      if (!possible
          || (!personal && (distance > 3 || (distance == 0 && tree.isPause(token - 1))))) {
        continue;
      }
      double score =
          (mention.subject ? 2.5 : 0)
              + (mention.speaker && speaks[token] ? 2 : 0)
              - (stated[mention.token] && speaks[token] ? 1 : 0)
              // Most people in the news whose names are not listed are men.
              + (kind != wanted ? 0 : wanted == Sort.FEMALE ? 3 : 1)
              - (personal && kind == Sort.UNKNOWN && !mention.entity.mayBePerson ? 2 : 0)
              + (mention.entity.named ? 1 : 0)
              - 1.5 * distance;
      if (score >= bestScore) {
        bestScore = score;
        best = mention.entity;
      }
    }
    if (best != null && quotations.around(token) == null) {
      entityAt[token] = best;
      if (personal) {
        best.kind = tree.relation(token).startsWith("nsubj") ? wanted : best.kind;
        mention(best, new Range(token, token + 1));
      }
    }
  }

  private String plain(Range range) {
    StringBuilder words = new StringBuilder();
    for (int i = range.from(); i < range.to(); i++) {
      words.append(i > range.from() && tree.spaceBefore(i) ? " " : "").append(tree.token(i).form());
    }
    return words.toString();
  }
}
