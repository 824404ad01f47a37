// Package motd is the operator's message of the day.
package motd

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"sync"

	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

const maxMessage = 8 << 10 // bytes of the file

// A File is read each time that it is wanted, so that an edit needs no reload. Nil has no message.
type File struct {
	path string
	log  *slog.Logger

	mu               sync.Mutex
	message, failure string
}

// Load returns nil for no path.
func Load(path string, log *slog.Logger) (*File, error) {
	if path == "" {
		return nil, nil
	}
	f := &File{path: path, log: log}
	message, flaw, err := read(path)
	f.take(message, flaw)
	return f, err
}

// Text returns the last good message, if the file has gone wrong since.
func (f *File) Text() string {
	if f == nil {
		return ""
	}
	latest, flaw, err := read(f.path)
	f.mu.Lock()
	defer f.mu.Unlock()
	if err == nil {
		f.take(latest, flaw)
	} else if err.Error() != f.failure {
		f.failure = err.Error()
		f.log.Warn("keeping the old message of the day", "error", err)
	}
	return f.message
}

// take logs a flaw once, though the file is read at every login.
func (f *File) take(message, flaw string) {
	if flaw != "" && flaw != f.failure {
		f.log.Warn("the message of the day has a flaw", "error", flaw)
	}
	f.message = message
	f.failure = flaw
}

// read's flaw is what is wrong with a message that can still be shown.
func read(path string) (message, flaw string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", "", fmt.Errorf("--motd: %w", err)
	}
	defer file.Close()
	saved, err := io.ReadAll(io.LimitReader(file, maxMessage+1))
	if err != nil {
		return "", "", fmt.Errorf("--motd: %w", err)
	} else if len(saved) > maxMessage {
		return "", "", fmt.Errorf("--motd: %s has more than %d bytes", path, maxMessage)
	}
	var flaws worldfile.Problems
	message, err = worldfile.Decode(path, string(saved), &flaws)
	if err != nil {
		return "", "", fmt.Errorf("--motd: %w", err)
	}
	if flaws.Len() > 0 {
		flaw = flaws.Sorted()[0].Error()
	}
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(text.Clean(line), text.IsSpace)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n"), flaw, nil
}
