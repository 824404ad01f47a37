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
	message, err := read(path)
	return &File{path: path, log: log, message: message}, err
}

// Text returns the last good message, if the file has gone wrong since.
func (f *File) Text() string {
	if f == nil {
		return ""
	}
	latest, err := read(f.path)
	f.mu.Lock()
	defer f.mu.Unlock()
	if err == nil {
		f.message, f.failure = latest, ""
	} else if err.Error() != f.failure {
		f.failure = err.Error()
		f.log.Warn("keeping the old message of the day", "error", err)
	}
	return f.message
}

func read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("--motd: %w", err)
	}
	defer file.Close()
	saved, err := io.ReadAll(io.LimitReader(file, maxMessage+1))
	if err != nil {
		return "", fmt.Errorf("--motd: %w", err)
	} else if len(saved) > maxMessage {
		return "", fmt.Errorf("--motd: %s has more than %d bytes", path, maxMessage)
	}
	message, err := worldfile.Decode(path, string(saved), new(worldfile.Problems))
	if err != nil {
		return "", fmt.Errorf("--motd: %w", err)
	}
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(text.Clean(line), text.IsSpace)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n"), nil
}
