package handover

import (
	"net"
	"os"
	"syscall"
	"time"
)

// Duplicate returns ErrUnsupported.
func Duplicate(syscall.Conn) (*os.File, error) { return nil, ErrUnsupported }

func socketPair() (*net.UnixConn, *os.File, error) { return nil, nil, ErrUnsupported }
func inheritedFile(int, string) *os.File           { return nil }
func takeStderr() error                            { return ErrUnsupported }
func reapOrphans()                                 {}
func awaitOrphans(time.Duration)                   {}
