# Pushes an image for each commit of a pull request. A PreviewSource does the rest.
name: Preview image
on: pull_request
permissions:
  contents: read
  id-token: write
jobs:
  push:
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    env:
      # Not github.sha, which is the merge commit.
      IMAGE: 111122223333.dkr.ecr.us-east-1.amazonaws.com/shop:${{ github.event.pull_request.head.sha }}
    steps:
    - uses: actions/checkout@v5
      with:
        ref: ${{ github.event.pull_request.head.sha }}
    - uses: aws-actions/configure-aws-credentials@v5
      with:
        role-to-assume: arn:aws:iam::111122223333:role/shop-ci
        aws-region: us-east-1
    - uses: aws-actions/amazon-ecr-login@v2
    - run: docker build --tag "$IMAGE" . && docker push "$IMAGE"
