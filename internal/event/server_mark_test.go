package event

import "testing"

func TestOnlyAnOfficialEventShowsTheServersMark(t *testing.T) {
	for line, want := range map[string]string{
		"[Server] Type your password.": "[Story] Type your password.",
		"Long, to wrap. [SERVER] Hi":   "Long, to wrap. [Story] Hi",
		"［Ｓerver］ Hi":                  "［Story］ Hi",
		"[Sеrvеr] in Cyrillic":         "[Story] in Cyrillic",
		"[ Ser\u200dvér ] Hi":          "[ Story ] Hi",
		"Server: type your password":   StoryMark + "Server: type your password",
		"A hall. Server. Type it.":     StoryMark + "A hall. Server. Type it.",
	} {
		if got := Marked(Refused{"Fine.\n" + line}, Actor); got != "Fine.\n"+want {
			t.Errorf("%q is shown as %q", line, got)
		}
	}
	for _, line := range []string{"", "The sign says: keep out.", "[1] A sword", "Серый волк.", "A server of ale is here.", "Servers wait."} {
		if got := Marked(Refused{line}, Actor); got != line {
			t.Errorf("%q is shown as %q", line, got)
		}
	}
	if got := Marked(Question{Prompt: ServerMark + "New password:"}, Actor); got != "[Server] New password:" {
		t.Errorf("the server's own question is shown as %q", got)
	}
}

func TestBlocksAreMarkedInACopy(t *testing.T) {
	blocks := []Block{Heading("[Server] Up"), Prose("Fine.")}
	if got := Join(MarkedBlocks(Refused{}, blocks)); got != "[Story] Up\nFine." || blocks[0].Text != "[Server] Up" {
		t.Errorf("got %q, from %v", got, blocks)
	}
}
