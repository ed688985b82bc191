/** Text analysis, opinion frames and framing studies. */
@SuppressWarnings("requires-automatic")
module io.github.stancekit.lexicon {
  requires transitive io.github.stancekit.core;
  requires io.github.stancekit.estimates;
  requires com.google.common;
  requires org.apache.commons.numbers.gamma;
  requires org.apache.opennlp.tools;
  requires org.slf4j;

  exports io.github.stancekit.corpus;
  exports io.github.stancekit.framing;
  exports io.github.stancekit.study;
  exports io.github.stancekit.syntax;

  provides io.github.stancekit.internal.answers.OpinionFrames with
      io.github.stancekit.framing.OpinionFrameService.Provider;
}
