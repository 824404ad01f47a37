package socket

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"
)

// maxDirectBytes is the size of the largest read or write that bypasses the scheduler. A larger one means that the
// server is busy, and then the runtime's monitor thread should be awake to share out the processors.
const maxDirectBytes = 4 << 10

// Direct returns a connection whose small reads and writes bypass Go's scheduler. These system calls never block.
// Telling the scheduler of one wakes a monitor thread, which then polls for a while. On a lightly loaded server,
// that polling costs more than the player's command does.
//
// Only one goroutine at a time may read the connection, and only one at a time may write to it.
func Direct(conn net.Conn) net.Conn {
	tcp, isTCP := conn.(*net.TCPConn)
	if !isTCP {
		return conn
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return conn
	}
	c := &directConn{TCPConn: tcp, raw: raw, read: rawCall{trap: syscall.SYS_READ}, write: rawCall{trap: syscall.SYS_WRITE}}
	c.read.boundTry = c.read.try
	c.write.boundTry = c.write.try
	return c
}

type directConn struct {
	*net.TCPConn
	raw         syscall.RawConn
	read, write rawCall
}

func (c *directConn) Read(p []byte) (int, error) {
	size := min(len(p), maxDirectBytes)
	// If the last read filled its buffer, more input is probably waiting, so this read goes through the scheduler.
	if size == 0 || c.read.transferred == size {
		c.read.transferred = 0
		return c.TCPConn.Read(p)
	}
	n, err := c.read.run(c.raw.Read, p[:size])
	if n == 0 && err == nil {
		err = io.EOF
	}
	return n, err
}

func (c *directConn) Write(p []byte) (n int, err error) {
	if len(p) > 0 && len(p) <= maxDirectBytes {
		n, err = c.write.run(c.raw.Write, p)
	}
	if n == len(p) || err != nil {
		return n, err
	}
	rest, err := c.TCPConn.Write(p[n:])
	return n + rest, err
}

// A rawCall holds the arguments and the results of a read or a write. It is reused, so that no call allocates.
type rawCall struct {
	trap        uintptr
	buffer      []byte
	transferred int
	errno       syscall.Errno
	// boundTry is the method value of try. It is made once, because making it allocates.
	boundTry func(fd uintptr) (finished bool)
}

// run makes the system call through whenReady, which is the Read or the Write of a syscall.RawConn.
func (c *rawCall) run(whenReady func(func(uintptr) bool) error, buffer []byte) (int, error) {
	c.buffer = buffer
	c.transferred = 0
	err := whenReady(c.boundTry)
	c.buffer = nil
	if err == nil && c.errno != 0 {
		err = os.NewSyscallError("socket", c.errno)
	}
	return c.transferred, err
}

// try makes the system call, and returns false if the socket is not ready for it.
func (c *rawCall) try(fd uintptr) bool {
	for {
		n, _, errno := syscall.RawSyscall(c.trap, fd, uintptr(unsafe.Pointer(&c.buffer[0])), uintptr(len(c.buffer)))
		if errno == 0 {
			c.transferred = int(n)
		}
		c.errno = errno
		if errno != syscall.EINTR {
			return errno != syscall.EAGAIN
		}
	}
}
