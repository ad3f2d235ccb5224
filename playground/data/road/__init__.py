"""The road follower’s world: tracks, a camera and an expert driver. The images are synthetic."""
