package decode

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

const curlyQuotes = "“”„‘’‚«»"

// reportSyntaxError explains a syntax error in a builder's terms. The faulty expression begins at start, and the
// library gave up at offset.
func (p *parser) reportSyntaxError(message string, start, offset int) {
	// The end of the file does not show what was left open, but the start of the expression does.
	if offset == len(p.data) {
		offset = start
	}
	found, _ := utf8.DecodeRune(p.data[offset:])
	line := string(p.data[bytes.LastIndexByte(p.data[:offset], '\n')+1 : p.endOfLine(offset)])
	where := p.at(offset)
	first := p.at(start)
	isOpen := strings.Contains(message, "terminated") || strings.Contains(message, "new line")
	switch {
	case strings.ContainsRune(curlyQuotes, found), isOpen && strings.ContainsAny(line, curlyQuotes):
		where.FailUnread("a curly quote cannot start or end text", `type straight quotes ("), and turn off smart quotes in your editor`)
	case found > unicode.MaxASCII && unicode.In(found, unicode.Zs, unicode.Cf):
		where.FailUnread(fmt.Sprintf("there is a no-break or invisible space (%U) outside quotes", found), "retype it as an ordinary space")
	case unicode.IsControl(found) && found != '\n' && found != '\t':
		where.FailUnread(fmt.Sprintf("there is a control character (%U)", found), "delete it")
	case strings.HasPrefix(line, "<<<<<<<"), strings.HasPrefix(line, "======="), strings.HasPrefix(line, ">>>>>>>"):
		where.FailUnread("this is the mark of a merge conflict", "keep one side, and delete the marks")
	case found == '`':
		where.FailUnread("a backtick is Markdown, not TOML", `delete a line of them, and put text between " and "`)
	case isOpen:
		first.FailUnread("a quote is never closed", `close it; text of several lines goes between """ and """`)
	case strings.Contains(message, "escape"):
		where.FailUnread(text.Clean(message), `write a backslash as \\`)
	case first.Line < where.Line:
		where.FailUnread(notTOML(line, message), fmt.Sprintf("check the quotes, commas and brackets from line %d to here", first.Line))
	case found > unicode.MaxASCII:
		cause := worldfile.Quote(string(found)) + " can only be written between quotes"
		where.FailUnread(cause, `put the key or the text in quotes, as in [room."café"]`)
	default:
		where.FailUnread(notTOML(line, message), `write key = "text", key = 12, key = true, key = ["a", "b"] or [room.some-id]`)
	}
}

func notTOML(line, message string) string {
	return fmt.Sprintf("%s is not TOML (%.100s)", worldfile.Quote(strings.TrimSpace(line)), text.Clean(message))
}
