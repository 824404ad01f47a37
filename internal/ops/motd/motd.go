// Package motd reads the operator's message of the day. The server opens the file, and sessions show its text at login.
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

const maxFileBytes = 8 << 10

// A File is read again each time its text is needed, so that an edit needs no reload. A nil File has no message.
type File struct {
	path string
	log  *slog.Logger

	mu      sync.Mutex
	message string
	// lastLogged is the latest problem with the file. It is kept so that each problem is logged only once.
	lastLogged string
}

// Load reads the file for the first time. It returns nil if path is empty.
func Load(path string, log *slog.Logger) (*File, error) {
	if path == "" {
		return nil, nil
	}
	f := &File{path: path, log: log}
	message, warning, err := read(path)
	f.setMessage(message, warning)
	return f, err
}

// Text returns the current message. If the file can no longer be read, it returns the last message that could be.
func (f *File) Text() string {
	if f == nil {
		return ""
	}
	latest, warning, err := read(f.path)
	f.mu.Lock()
	defer f.mu.Unlock()
	if err == nil {
		f.setMessage(latest, warning)
	} else if err.Error() != f.lastLogged {
		f.lastLogged = err.Error()
		f.log.Warn("keeping the old message of the day", "error", err)
	}
	return f.message
}

func (f *File) setMessage(message, warning string) {
	if warning != "" && warning != f.lastLogged {
		f.log.Warn("the message of the day has a flaw", "error", warning)
	}
	f.message = message
	f.lastLogged = warning
}

// read returns the cleaned text of the file. The warning describes a problem that does not prevent showing the text.
func read(path string) (message, warning string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", "", fmt.Errorf("--motd: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return "", "", fmt.Errorf("--motd: %w", err)
	}
	if len(data) > maxFileBytes {
		return "", "", fmt.Errorf("--motd: %s has more than %d bytes", path, maxFileBytes)
	}
	var problems worldfile.Problems
	message, err = worldfile.Decode(path, string(data), &problems)
	if err != nil {
		return "", "", fmt.Errorf("--motd: %w", err)
	}
	if problems.Len() > 0 {
		warning = problems.Sorted()[0].Error()
	}
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(text.Clean(line), text.IsSpace)
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n"), warning, nil
}
