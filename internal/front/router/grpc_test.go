package router_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	pb "google.golang.org/grpc/interop/grpc_testing"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

type echoService struct {
	pb.UnimplementedTestServiceServer
}

func (echoService) UnaryCall(ctx context.Context, request *pb.SimpleRequest) (*pb.SimpleResponse, error) {
	if err := grpc.SetTrailer(ctx, metadata.MD{"seen": metadata.ValueFromIncomingContext(ctx, "own")}); err != nil || request.GetPayload() == nil {
		return nil, status.Error(codes.InvalidArgument, "no payload")
	}
	return &pb.SimpleResponse{Payload: request.GetPayload()}, nil
}

func (echoService) FullDuplexCall(stream grpc.BidiStreamingServer[pb.StreamingOutputCallRequest, pb.StreamingOutputCallResponse]) error {
	for request, err := stream.Recv(); err == nil; request, err = stream.Recv() {
		_ = stream.Send(&pb.StreamingOutputCallResponse{Payload: request.GetPayload()})
	}
	stream.SetTrailer(metadata.Pairs("end", "clean"))
	return status.Error(codes.Aborted, "enough")
}

var _ = Describe("gRPC", func() {
	var (
		f       *fixture
		service pb.TestServiceClient
		address string
		ctx     context.Context
	)
	wake := func() {
		slice := endpoints("shop", "shop", address)
		slice.Ports[0].AppProtocol = new(v1alpha1.AppProtocolH2CName)
		f.table.SetSlice(slice)
		f.table.SetApp(preview("shop", v1alpha1.PhaseReady))
	}
	BeforeEach(func() {
		server, listener := grpc.NewServer(), Must(new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0"))
		pb.RegisterTestServiceServer(server, echoService{})
		go func() { _ = server.Serve(listener) }()
		DeferCleanup(server.Stop)
		f, address = start("none", quick), listener.Addr().String()
		connection := Must(grpc.NewClient("passthrough:///"+f.address, grpc.WithAuthority(host), grpc.WithTransportCredentials(insecure.NewCredentials())))
		DeferCleanup(connection.Close)
		limited, cancel := context.WithTimeout(context.Background(), time.Minute)
		DeferCleanup(cancel)
		service, ctx = pb.NewTestServiceClient(connection), metadata.AppendToOutgoingContext(limited, "own", "value")
	})

	It("passes unary calls with their trailers, and a failure that has nothing else", func() {
		wake()
		var trailer metadata.MD
		large := bytes.Repeat([]byte("x"), 3<<20)
		Expect(Must(service.UnaryCall(ctx, &pb.SimpleRequest{Payload: &pb.Payload{Body: large}}, grpc.Trailer(&trailer))).GetPayload().GetBody()).To(Equal(large))
		Expect(trailer.Get("seen")).To(ConsistOf("value"))
		for range 50 {
			_, err := service.UnaryCall(ctx, &pb.SimpleRequest{}, grpc.Trailer(&trailer))
			Expect(err).To(MatchError(status.Error(codes.InvalidArgument, "no payload")))
			Expect(trailer.Get("seen")).To(ConsistOf("value"))
		}
	})

	It("wakes a preview for a stream, and passes each message both ways at once", func() {
		f.table.SetApp(preview("shop", v1alpha1.PhaseSleeping))
		stream := Must(service.FullDuplexCall(ctx))
		Eventually(held).Should(BeEquivalentTo(1))
		wake()
		for _, word := range []string{"one", "two"} {
			Expect(stream.Send(&pb.StreamingOutputCallRequest{Payload: &pb.Payload{Body: []byte(word)}})).To(Succeed())
			Expect(Must(stream.Recv()).GetPayload().GetBody()).To(BeEquivalentTo(word))
		}
		Expect(stream.CloseSend()).To(Succeed())
		Expect(stream.Recv()).Error().To(MatchError(status.Error(codes.Aborted, "enough")))
		Expect(stream.Trailer().Get("end")).To(ConsistOf("clean"))
	})

	It("is Unavailable where the preview has failed", func() {
		f.table.SetApp(preview("shop", v1alpha1.PhaseFailed))
		_, err := service.UnaryCall(ctx, &pb.SimpleRequest{})
		Expect(status.Code(err)).To(Equal(codes.Unavailable))
	})
})

var _ = Describe("HTTP/2 from a client", func() {
	var f *fixture
	BeforeEach(func() {
		f = start("none", quick)
		transport := &http.Transport{Protocols: &http.Protocols{}, MaxConnsPerHost: 1}
		transport.Protocols.SetUnencryptedHTTP2(true)
		f.client.Transport = transport
		f.run(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, r.Proto, " ", len(Must(io.ReadAll(r.Body))))
		})
	})

	It("reaches a pod that speaks HTTP/1.1, beside uploads on the same connection that are held", func() {
		f.table.SetApp(preview("other", v1alpha1.PhaseSleeping))
		var waiting []*http.Request
		for range 100 {
			waiting = append(waiting, f.request("PUT", "other.preview.example.com", "/", bytes.NewReader(make([]byte, 200_000))))
		}
		Expect(f.get(host, "/")).To(be(200, "HTTP/1.1 0"))
		answers := f.later(waiting...)
		Eventually(held).Should(BeEquivalentTo(100))
		Expect(f.send(f.request("PUT", host, "/", io.LimitReader(rand.Reader, 5e6)))).To(be(200, "HTTP/1.1 5000000"))
		f.table.SetApp(preview("other", v1alpha1.PhaseExpired))
		for range waiting {
			Eventually(answers).Should(Receive(HaveField("Code", 410)))
		}
	})
})
