"""Live tables whose hands are not followed: levels of tracking, and what is entered at each."""
