package archive

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// progress counts what one try has copied of a volume. As a writer it counts the archive's bytes.
type progress struct {
	files, bytes atomic.Int64
	// total is the archive's size, or zero while that is unknown.
	total atomic.Int64
	// obstacle is why the last try failed.
	obstacle atomic.Pointer[string]
}

func (p *progress) Write(data []byte) (int, error) {
	p.bytes.Add(int64(len(data)))
	return len(data), nil
}

func (p *progress) String() string {
	bytes, total := p.bytes.Load(), p.total.Load()
	switch obstacle := p.obstacle.Load(); {
	case bytes == 0 && obstacle != nil:
		return "waiting for the snapshot's store: " + *obstacle
	case total > 0:
		return fmt.Sprintf("%d%% of %s, %d files", 100*bytes/total, size(total), p.files.Load())
	default:
		return fmt.Sprintf("%s, %d files", size(bytes), p.files.Load())
	}
}

// report writes a line at each interval, until stop is called.
func (p *progress) report(log io.Writer, subject string, interval time.Duration) (stop func()) {
	var running sync.WaitGroup
	stopped := make(chan struct{})
	running.Go(func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-stopped:
				return
			case <-ticks:
				_, _ = fmt.Fprintf(log, "%s: %s\n", subject, p)
			}
		}
	})
	return func() {
		close(stopped)
		running.Wait()
	}
}

func size(bytes int64) string {
	switch {
	case bytes >= 1<<30:
		return fmt.Sprintf("%.1f GiB", float64(bytes)/(1<<30))
	case bytes >= 1<<20:
		return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
	default:
		return fmt.Sprintf("%d KiB", (bytes+1023)>>10)
	}
}

// spoken gives "volume uploads" for the key "volume.uploads".
func spoken(key string) string { return strings.Replace(key, ".", " ", 1) }
