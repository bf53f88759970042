package archive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"path"
	"time"
)

const (
	// DefaultStall is how long a connection may carry nothing.
	DefaultStall = 30 * time.Second
	reportEvery  = 3 * time.Second
	retryEvery   = 200 * time.Millisecond
)

// Client copies volumes to a store or from one.
type Client struct {
	// Store is the store's URL.
	Store, Token string
	// Mounts is the folder that has each volume under its key.
	Mounts string
	// Patience is how long to go on trying while no try gets further than those before it.
	Patience, Stall time.Duration
	Log             io.Writer
}

// receipt is the store's answer to an upload.
type receipt struct {
	Bytes int64 `json:"bytes"`
}

// Send stores the volumes as they were at a moment. The store keeps the archives of the latest moment alone.
func (c Client) Send(moment int64, keys []string) Outcome {
	return c.each(keys, "Saving", "Saved", func(key string, p *progress, _ *Outcome) (int64, error) {
		return c.persist(p, func() (int64, error) {
			return c.sendOnce(fmt.Sprintf("%s?moment=%d", key, moment), path.Join(c.Mounts, key), p)
		})
	})
}

// Fetch fills new volumes from the store.
func (c Client) Fetch(keys []string) Outcome {
	return c.each(keys, "Restoring", "Restored", func(key string, p *progress, outcome *Outcome) (int64, error) {
		volume, err := lockTarget(path.Join(c.Mounts, key), p)
		if err != nil {
			return 0, err
		}
		defer volume.top.Close()
		room, err := c.persist(p, func() (int64, error) { return c.fetchOnce(key, volume) })
		if volume.shortfall != "" && outcome.Shortfall == "" {
			outcome.Shortfall = volume.shortfall
			_, _ = fmt.Fprintf(c.Log, "The helper could not %s.\n", volume.shortfall)
		}
		return room, err
	})
}

// each copies the volumes in order, and stops at the first that fails.
func (c Client) each(keys []string, doing, done string, transfer func(string, *progress, *Outcome) (int64, error)) Outcome {
	outcome := Outcome{Bytes: map[string]int64{}}
	for _, key := range keys {
		p, began := &progress{}, time.Now()
		_, _ = fmt.Fprintf(c.Log, "%s %s\n", doing, spoken(key))
		stop := p.report(c.Log, doing+" "+spoken(key), reportEvery)
		room, err := transfer(key, p, &outcome)
		if stop(); err != nil {
			failure, is := errors.AsType[*Failure](err)
			if !is {
				failure = failf(Unreachable, "the snapshot's store has not answered for %v: %v", c.Patience, err)
			}
			failure.Volume, outcome.Failure = key, failure
			break
		}
		outcome.Bytes[key] = room
		_, _ = fmt.Fprintf(c.Log, "%s %s: %s in %.2f s\n", done, spoken(key), size(room), time.Since(began).Seconds())
	}
	return outcome
}

// persist tries again after any error that is no *Failure.
func (c Client) persist(p *progress, try func() (int64, error)) (int64, error) {
	furthest, since := int64(0), time.Now()
	for {
		room, err := try()
		if _, isFinal := errors.AsType[*Failure](err); isFinal || err == nil {
			return room, err
		}
		p.files.Store(0)
		if reached := p.bytes.Swap(0); reached > furthest {
			furthest, since = reached, time.Now()
		} else if time.Since(since) > c.Patience {
			return 0, err
		}
		p.obstacle.Store(new(err.Error()))
		time.Sleep(retryEvery)
	}
}

func (c Client) sendOnce(target, top string, p *progress) (int64, error) {
	body, pipe := io.Pipe()
	packed := make(chan error, 1)
	go func() {
		err := pack(top, io.MultiWriter(pipe, p), p)
		_ = pipe.CloseWithError(err)
		packed <- err
	}()
	var answer receipt
	response, err := c.ask(http.MethodPut, target, body)
	if err == nil {
		err = errors.Join(json.NewDecoder(io.LimitReader(response.Body, 4<<10)).Decode(&answer), response.Body.Close())
	}
	_ = body.Close()
	if failure, is := errors.AsType[*Failure](<-packed); is && err != nil {
		return 0, failure
	}
	return answer.Bytes, err
}

func (c Client) fetchOnce(key string, volume *target) (int64, error) {
	isComplete, err := volume.prepare()
	if err != nil {
		return 0, unwritable(".", err)
	}
	response, err := c.ask(http.MethodGet, key, nil)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	volume.progress.total.Store(response.ContentLength)
	body := io.TeeReader(response.Body, volume.progress)
	if isComplete {
		return volume.confirm(body)
	}
	return volume.restore(body)
}

// ask makes one request, by no proxy, and follows no redirect. The container may have an image's variables, and the token is for the store alone.
func (c Client) ask(method, target string, body io.Reader) (*http.Response, error) {
	request, err := http.NewRequestWithContext(context.Background(), method, c.Store+"/archives/"+target, body)
	if err != nil {
		return nil, failf(Refused, "the store's address is wrong: %v", err)
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	if body != nil {
		request.Header.Set("Expect", "100-continue")
	}
	transport := &http.Transport{DialContext: c.dial, DisableKeepAlives: true, DisableCompression: true, ExpectContinueTimeout: 2 * c.Stall}
	response, err := transport.RoundTrip(request)
	if err != nil || response.StatusCode == http.StatusOK {
		return response, err
	}
	defer response.Body.Close()
	var failure Failure
	if json.NewDecoder(io.LimitReader(response.Body, 4<<10)).Decode(&failure) != nil || failure.Kind == "" {
		return nil, fmt.Errorf("it answers with status %d", response.StatusCode)
	}
	if failure.Kind == Unreachable {
		return nil, errors.New(failure.Message)
	}
	return nil, failf(failure.Kind, "%s", failure.Message)
}

// dial gives up early, since a NetworkPolicy drops a new pod's first packets, and the kernel would wait ever longer to repeat them.
func (c Client) dial(ctx context.Context, network, address string) (net.Conn, error) {
	connection, err := (&net.Dialer{Timeout: 6 * time.Second}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return impatient{connection, c.Stall}, nil
}

// impatient is a connection that fails once nothing has moved, either way, for some time.
type impatient struct {
	net.Conn
	stall time.Duration
}

func (c impatient) Read(data []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.stall))
	return c.Conn.Read(data)
}

func (c impatient) Write(data []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(c.stall))
	return c.Conn.Write(data)
}
