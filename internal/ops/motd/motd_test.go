package motd

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func load(t *testing.T, saved string) (*File, *strings.Builder) {
	t.Helper()
	path, log := filepath.Join(t.TempDir(), "motd.txt"), new(strings.Builder)
	if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := Load(path, slog.New(slog.NewTextHandler(log, nil)))
	if err != nil {
		t.Fatal(err)
	}
	return file, log
}

func TestAMessageIsTheSameHoweverItWasSaved(t *testing.T) {
	for form, saved := range map[string]string{
		"UTF-8":        "é\nx\n",
		"Notepad":      "\ufeffé \r\nx\r\n\r\n",
		"Windows-1252": "\xe9\r\nx",
		"UTF-16":       "\xff\xfe\xe9\x00\n\x00x\x00",
	} {
		if file, log := load(t, saved); file.Text() != "é\nx" || log.Len() > 0 {
			t.Errorf("%s gives %q, and logs %q", form, file.Text(), log)
		}
	}
}

func TestAStrayByteIsLoggedOnce(t *testing.T) {
	file, log := load(t, "café\nopen 9\x965")
	file.Text()
	file.Text()
	if strings.Count(log.String(), "motd.txt:2: the byte 96 is not UTF-8") != 1 {
		t.Errorf("the log is %q", log)
	}
}
