package server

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

// loadMessage returns what reads the message of the day, each time, so that an edit needs no reload.
// A file that has gone wrong since the start leaves the last good message.
func loadMessage(path string, log *slog.Logger) (func() string, error) {
	if path == "" {
		return nil, nil
	}
	message, err := readMessage(path)
	var mu sync.Mutex
	var failure string
	return func() string {
		latest, err := readMessage(path)
		mu.Lock()
		defer mu.Unlock()
		if err == nil {
			message, failure = latest, ""
		} else if err.Error() != failure {
			failure = err.Error()
			log.Warn("keeping the old message of the day", "error", err)
		}
		return message
	}, err
}

func readMessage(path string) (string, error) {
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
