package io.github.stancekit.formats.internal;

import com.rtfparserkit.parser.RtfListenerAdaptor;
import com.rtfparserkit.parser.RtfStreamSource;
import com.rtfparserkit.parser.standard.StandardRtfParser;
import com.rtfparserkit.rtf.Command;
import com.rtfparserkit.rtf.CommandType;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** The text of an RTF file's body: no headers, footnotes, pictures, or hidden or deleted text. */
final class RtfText extends RtfListenerAdaptor {
  private static final Set<Command> BODY =
      Set.of(Command.rtf, Command.field, Command.fldrslt, Command.upr, Command.ud);
  private static final int DEPTH = 1000;

  private record State(boolean skipped, boolean hidden) {}

  private final StringBuilder text = new StringBuilder();
  private final Deque<State> outer = new ArrayDeque<>();
  private boolean skipped;
  private boolean hidden;

  private RtfText() {}

  static String of(Path file) throws IOException {
    RtfText body = new RtfText();
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      new StandardRtfParser().parse(new RtfStreamSource(in), body);
    }
    if (!body.outer.isEmpty()) {
      throw new EOFException();
    }
    return body.text.toString();
  }

  @Override
  public void processGroupStart() {
    outer.push(new State(skipped, hidden));
    if (outer.size() > DEPTH) {
      throw new IllegalStateException("groups are nested too deeply");
    }
  }

  @Override
  public void processGroupEnd() {
    State state = outer.pop();
    skipped = state.skipped;
    hidden = state.hidden;
  }

  @Override
  public void processString(String string) {
    if (!skipped && !hidden && !outer.isEmpty()) {
      DocumentText.checkLength((long) text.length() + string.length());
      text.append(string);
    }
  }

  @Override
  public void processCommand(
      Command command, int parameter, boolean hasParameter, boolean optional) {
    skipped |=
        !BODY.contains(command)
            && (optional || command.getCommandType() == CommandType.Destination);
    switch (command) {
      case optionalcommand -> skipped = true;
      case par, line, sect, page, cell, row -> processString("\n");
      case tab, nonbreakingspace -> processString(" ");
      case nonbreakinghyphen -> processString("-");
      case v, deleted -> hidden = !hasParameter || parameter != 0;
      case plain -> hidden = false;
      default -> {}
    }
  }
}
