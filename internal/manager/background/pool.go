package background

import (
	"context"
	"sync"
	"time"

	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
)

// Task is work that gives a value for a key.
type Task[K comparable, V any] struct {
	Key K
	// Version stands for the task's inputs. A task with another version takes the place of the key's earlier task.
	Version string
	// NotBefore puts off another try.
	NotBefore time.Time
	Run       func(context.Context) (V, error)
}

// Result is what came of one try of a Task.
type Result[K comparable, V any] struct {
	Key     K
	Version string
	Value   V
	Err     error
}

// Options configure a Pool.
type Options struct {
	Workers int
	// Retry spaces the tries of a task that is still wanted after its result has been taken.
	Retry Delays
	Clock clock.PassiveClock
	// Notify is called whenever there is a new result to take.
	Notify func()
}

// Pool runs the tasks that a reconciler wants, and holds their results for its next pass.
// It sets no timer: a task is tried again by the first call of Want after its wait.
type Pool[K comparable, V any] struct {
	options Options
	ctx     context.Context
	queue   workqueue.TypedInterface[K]
	// start starts the workers at the first task, so that a pool that is never used costs no goroutine.
	start func()

	mutex sync.Mutex
	jobs  map[K]*job[K, V]
}

// job is a Task that is wanted.
type job[K comparable, V any] struct {
	version string
	ctx     context.Context
	cancel  context.CancelFunc
	// run is set from when the job is queued until a worker takes it.
	run func(context.Context) (V, error)
	// busy is true from when the job is queued until its result is taken.
	busy    bool
	result  *Result[K, V]
	backoff Backoff
}

// NewPool makes a pool that works until the context ends.
func NewPool[K comparable, V any](ctx context.Context, options Options) *Pool[K, V] {
	p := &Pool[K, V]{options: options, ctx: ctx, queue: workqueue.NewTyped[K](), jobs: map[K]*job[K, V]{}}
	context.AfterFunc(ctx, p.queue.ShutDown)
	p.start = sync.OnceFunc(func() {
		for range options.Workers {
			Go(ctx, p.work)
		}
	})
	return p
}

// Want names all the tasks that should be under way. It queues those that are not, in order, and cancels any other.
func (p *Pool[K, V]) Want(tasks []Task[K, V]) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	before, now := p.jobs, p.options.Clock.Now()
	p.jobs = make(map[K]*job[K, V], len(tasks))
	for _, task := range tasks {
		j := before[task.Key]
		if j == nil || j.version != task.Version {
			j = &job[K, V]{version: task.Version}
			j.ctx, j.cancel = context.WithCancel(p.ctx)
		}
		p.jobs[task.Key] = j
		if !j.busy && !now.Before(Later(j.backoff.RetryAt, task.NotBefore)) {
			j.busy, j.run = true, task.Run
			p.start()
			p.queue.Add(task.Key)
		}
	}
	for key, j := range before {
		if p.jobs[key] != j {
			j.cancel()
		}
	}
}

// Take returns the results that have not been taken yet.
func (p *Pool[K, V]) Take() (results []Result[K, V]) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, j := range p.jobs {
		if j.result != nil {
			results = append(results, *j.result)
			j.result, j.busy = nil, false
		}
	}
	return results
}

func (p *Pool[K, V]) work() {
	for key, shutDown := p.queue.Get(); !shutDown; key, shutDown = p.queue.Get() {
		if j, run := p.claim(key); run != nil && j.ctx.Err() == nil {
			result := Result[K, V]{Key: key, Version: j.version}
			result.Err = Recover(j.ctx, func() (err error) {
				result.Value, err = run(j.ctx)
				return err
			})
			if j.ctx.Err() == nil {
				p.finish(j, result)
				p.options.Notify()
			}
		}
		p.queue.Done(key)
	}
}

// claim returns no function if the key's task is no longer wanted.
func (p *Pool[K, V]) claim(key K) (j *job[K, V], run func(context.Context) (V, error)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if j = p.jobs[key]; j != nil {
		run, j.run = j.run, nil
	}
	return j, run
}

func (p *Pool[K, V]) finish(j *job[K, V], result Result[K, V]) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	j.result = &result
	j.backoff.Fail(p.options.Clock.Now(), p.options.Retry)
}
