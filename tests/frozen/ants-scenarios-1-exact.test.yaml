format: 1
host: ants
bot: scenarios-1-still.yaml
tests:
  a meadow goes on from its exact numbers:
    others: [nobody]
    position:
      size: [60, 40]
      nest: {at: [10, 10], radius: 3}
      goal: 100
      time: 0.633s
      ants:
        - {id: 1, at: [15.995, 10.011], velocity: [3.68, 0.64], defending: true}
        - {id: 2, at: [21.26, 13.653], velocity: [-2.4, 3.2]}
        - {id: 3, at: [29.112, 29.112], velocity: [-2.13, -2.13], carrying: leaf}
      spiders:
        - {id: 4, at: [22.605, 11.86], velocity: [-2.7, 3.6]}
      leaves:
        - {id: 1, at: [40, 20], pieces: 8}
      scent_map: |
        ..............................
        ..............................
        ..............................
        ..............................
        ..............................
        ..............................
        ..............................
        ..............................
        ..............................
        ..............................
        ..............................
        ..............................
        ..............................
        ..............................
        ..............2...............
        ...............1..............
        ..............................
        ..............................
        ..............................
        ..............................
      hidden: |
        eNp1mu1yHEUSRd9lfjeK+v7wqzgIhUCDUawlEWMJ2CD87ntOSoAlWAHWuKe7Kivz5s2b2fxxuj/f3D7+dvrwx+n+8enu8eGLH5N/
        /PL45c4rpw8fc7pKh398f5x+PX9+/PHu6b9c9urLxZ9Z5e7hk7f+de23m4en8+03t309Tvn9wv1q77ZSXqvMmsaOXXIaf//Mt3vW
        qzHnnnn2neoetQ3WHi19+5PfWJSu9up595XSmLuVXngiz9xqWavPmfospXxrcLlqR70qGlzeGVzyVel71572KGuXcWQs6rXlvWYe
        LJrGW4O/K1d171RGa61WPnTW9u6Ud+lz9TpGe2PwdxwIE9e3Jn33jU31vU37KudSFnv0gQH1+MeVf5iUy5j4b7XReuO241+uvTdq
        pklk5sp5jd4mz/zz2jubc42Fq2a392aXq5EaLtyr1tJbbUfOV2uktGftvY+R/2E29+7UZttr5fbiyk50AcIYPenL/m+unPvtzzsr
        x9tvZ6z65md8/5UT/PT4eBv5AYw/NmFdXnH95cfzwxMXP2YO0dixlPr256jkBHg/+JeH1njzMw/cjVUP59+frm8+31zur2+eXnca
        NWC4J/v8eDnfPD1fzl+u729uz6cP/dWo17/m4/T85fnm8/Xn882vZ0xNf1748svd7fnycuX18/XtM498ZNfLzcPt4/31b48XjwfG
        8fCqo62jAmdi2/c46lhGeS3glbF4DeDC1b7m9jRHXb2NWtooRy8DpNe0j7r5h7zu++gEe5s3h/ewxZzlKNw0G39P3Mr6u9e52GCy
        1AJSeDiV3Tt/gOq1DTQb5NUTFgDwA9SmktNLKpZZduu7se7YqY/i1VLn2KN5NXXt4vbDO+ea7pZ5hEd7yUeee5DVaWEDjAHQ+uDj
        miOXhVVHn7kA9eT3ue5ZYJFjktzkOBvAADW1AZUdLWeQjOVs0BdsBWdhFrQxwTBEx1c1p7kB8Ur4YDeOW2srfkgYy+pjTTwD0eyU
        5tQzeG2apvNohAEWzGTByB3zkvEoWw+UjGuzLho8wK0lmxsjH0Sx5zwnQMyuyKO4aOksvccJWltmGAHFf5UDE8WEh3aFwQ4fn7n7
        fGmr65R2tMYJe8eSvPUglw1MFR0NPqoZZ6yVNr6YhdRl1370MYdWsT7xn3klLpI4DcRwMG7Vg0ACUxJoAorkETGcmAJpH4MLBHcm
        YZRXkwdwZs5gFagRY+LbBneLB1bvvbEZ+CZ2mH8UXJHkuq03cmUBrhKuRYxxFt6uW7JZrsV5UxhTcQAuAVsF/musJDqpRfyVyEO8
        e+LNNQ48lFNLWIhNiZTKW2SQT0SsEW4twLJpJmEqR4PmSYeeW9dxvVAmmuE2JYalEbN4HBgBCe4lSfraNR94pQrYxQac2zsW0PS5
        xfOFlSgFhBDEaOtanJqi5cYGJmM+GxhE/AcDZ90iF5PtG1sASVpcEKU5lUnAt6GliuFT/JKpx7uRXNTHuiaOBXm7lA01eCfJjwtX
        5yoVZoOXjAeIoClu1Zqg07NjNsaAkbg1tZVZTr+LLX3NnokDEKxaPCfY2UdLuYNm4E+4K8mzC6TS2beLYYLC11lWI7b8hjakAc7K
        qhwqER520qtsQHYkahxp3ASGwSDHWX1paqpVUsjZCBgiTn7w9Rxlb7IMiJMa3YSADUxJPcwDS1AfApwnsAe7OAgebseGWcAGfE9i
        G/nRZSQ0ArS5gBCUA4Xqag7dZ6t9m/uwCf9ILp0M7UQWxijBQlwlYbGricvEYVaz0AJlkMHa4yAQ+pijZhMHGBczB8x3E81dB5Yk
        TFlCfcoi7Ln4nTAQXFEBwJYAEEGkpMAaJDlqArhtqgaqDHYbxkxWOHZrciXkmecy1OJWQG2Ou8x38o5NpucDiXCtnm6Un61K7NXK
        QeTYn6zGEyYL2SyM4T4Q24kXXiM9qBAT5kD6RbblsF/Wx/dwACHpuJoFmvQ8IgJS8lQzEgxKBjmph9gecyUJklxq4ym8Rg7wp3zC
        Wc1ivZpql6/gVioK3MpHSySesubMtJr1w7DiNRwsQna1oqBwOAGo51wzDltHjRSTpklsUojtYfzgI3YG6ztbTgcWgRWXoqQtcXyA
        z0k0iGBFt8INIwq3vJHnS6XrQoUUKviUcBBLqkt+dXZtlj9yFGZh6zUnUQeeijawTuyAEOQM2DHPfwmrKr1HWqMhNmuRMDzFWklo
        gZUKtbcSDoZbrZ94qBs+xTRHITzdlI7Eg3I40bGofWpGJcC2OBdTEBJIrKy6EvUIa+GiUMd36jmlhBVYFoLiEi4kCbt9hnXTCswZ
        eC65GV1BluUoTtRUk9xaLJHJKKtSI3fQEFkLOmFqeIZ4wvWmSX4xW8Ygr6QsZErEWNq0MIbIjXKP21UmeyuKhi1JVwYTwhk1kFNv
        XU89H7Iq/ACQk3gyPQ+kjdInyiW/qzolR42EeIaKhiYDZCTFhxaQCvDjgg0JWZR+GFMBMg/kEC42eBQIcoW0w1ikqiUfL0ZN7NOk
        hEqILSEqGIPnEeVNKuSTtcUyTqJbmrSgW7WqbqQMsxdryttARhBa7xbCXlgNWjFgAShspIRritMijygSB4WRki5X4sIsLQoU1RD0
        My0mbYM73IxnKUZJgB1mD3GkjOFkyAJC16yCa8hlj0uekZhTWyj+5KtAgUyjTasv8qgGr8KUsOCaUeWb1vI9VKaiGXYw9E2DwgND
        sCEs0y3d3ayREg7UFd3VsHDhXUor8VVETxsejjU2uOn6CkLAw9lUtSwT7SatshZ3exSET64qOKV5VuIuVYLSBY8BPnIbF6dWPbZl
        h7sPkbPQzBzGEk8KWNAb7MPjM9hkTR6i1KsjsBVemDKTvEKj7RHN9ql84ISNXAs1iVhUgs1IFvCwhdwCR5CzscnKXZjUA4FusryZ
        xUu7rTkK+cnRm1W5K6rGapI6Saz4MmJNK3mM/DPTZ1R6FiVShIFU3epznifzbKzZgK4iWSNRwV39j6/IYUt3iWSUR7hnKnfB4bKx
        hZuwXqhy65RHZXKYoZjMoGTKMiCQj1iHpXZIRADlSDxZWf0mYJAOaoaZQsNSCNg9PIVdEjKJDRqVPIAQ9idD0RFsg2K3uYG2l1ps
        BoqHUjQ6Axh5mLPkgx2rlgp9dHSz46EmAwKqm0pG+WdJ5jy2KRy6KvBJUwiTOoOWap7KRp5vu2kSpRLdcIALwrZFA8/IdsOGCU2m
        nj/ooWDLaOpsFFE6WEIMCOOOMor8zTb3h5WN4pAt+VuraghoyYA7pVBKmp6zt0KVWSeLoTJFaSjM42SbIJVRsQLk84U2LUF4iBOT
        OZ2PWQ1N2WnmKWHq9uN4s+h7OqSD1qeTChYPCMEo4CDcVNWVBhhP1xBgzU0V1k3ZCbKHeQ73VGxVAIMeZI4EqcSfChsBRroPVYfY
        iD5STmucRg/h6oaLRsQiWcic2iDPZCSlLlFH4Y1kSxntXzWsYh8CCSnMP8liAe9VA+OZLN+63fpD1HrogWSvMTzSUFVvuyVLjkXM
        Vh7FbVoeCofsmSPFJzlIapuViCBqnPqp2fKqWWAGFEDDdHtPVgAvoUTZBMqekiOp0BSSKKoSNdbaBNGxq00gjlBHqIJhR2QGLWyS
        JLeBTtkGXkZXe2W5kZ6OCKFf0dkElF4Bl8CB2f5f6wBgZwULrFVNjY2hEA1nNWtsVl1WlrUZRvpMeC/qQeT5UluAM0iPauAoh/s4
        MZ0DT5Micq5NW7ULLiERkOdGN5RHiOPQeQlBQ4h3dG1UJbv8/FLZMNz8gwJZV/mbdXSwHvCdFhIKBkRFFvN1R/TiOFt/BCk1wX6d
        MsrT+E3xhL6HnSr+x3x4VSoFz/BPF2mQLQCZqlPFHfwXDAEXEppk3nIfWWyK7iD+BFQdrqYRa8F0UgSpovqTjHVHlpWKvT8fqC/O
        4jqlp+hs+0rto2oTAaU0AdaWFvMJAQxPcQYHLaodjpZXNIMAtnuWpV4K4UQnVilrwWDIa2Jogk+50DGAuLJL58ScBV291TYwBKsD
        fIcfpqqbOXOBIpe6aSvubXC5W4LqzlZsr2LqBONxDMi72aoRCGGs9MMYjiKuehT6ZYIigYimeo+HkUpVUSt9Athh5aPKSVL6hVtx
        kQMoixzH8TBUWLgqTgC9JOmIJCJo0LwdlCMK2BFmdLq1LMqUVukr0g2VzrnBXw02o7ikyP1haxG1hb7Onp7et5ghQloF8lLgs9SD
        UThCAQPDk/xNmenMhPjKGNAS5RYn2AMux1VkLAkDxQlYLKE4cwDgxjacwPlRcJx8SCuMwwksThy2mzFSRMStqIXFlAcj1daIvVr0
        tyrDbDtYVVM7pnRKLLjdDn7GYUAsNEq/4vx95UBZVrRPmyjqGQVPmWr2sp8Rd7JMH5GjDUYI2D6r5ckMe2Gbe2eaOQQQu44apkCa
        ylTphXaE6uMcwDTdLwcv4YthIdqhc5BMdN84DVHkEI/Yd99yHFQrpbRL6X6YSN3lsM3mU81dBdSakSdL0St9lpgdRtcgMWmBKKBh
        sqkx/boTipFizkmGDFuJLSQnKBmEezgYU+nkFK2qyWMVmWYUvqJvwCr0Orkbmgzg2l443m2mpLxIn76zEyK1ObBDMTmUstm3KQxh
        SSZ78oN06smR3GtubidwWX1FqB3v4CmZJLQ5vttSqwIBhdFD34GDZgo7wyuxXYx6os2MUQXm4wG84SgCAWXAjPxyBlSiw4kGZsmb
        hnhalq172SlINE7JKQg5x/FTiPcdss2iDykarhazrhk9q2oWJhHnlGXbLgrY6yC5qH16qDlqEzLGuZKtclLeJ4d9qCU1nP07y8oP
        RjFGNNnXV91+X9YAAT3yn6YDZWwTSYmGFpz+JsfyKzsit2F1BtJBFlFpQtfOgCqB+0S5Nk+DJIngYRaAxbAMH0SWOcIQ5baHsmA4
        flscJ8kJZXRW24Y+gVt5EfqcjjO0GReRmSZ/teXFFMQ2lAUKzAbgu+Rwc2R5FvnRMy9H9ezXVH7YJGNv+wwMJea2ydONsqU1O7NY
        Zi/N7qJQNysY1FIlgSqBY6bj6yyJkKlWMydoEulWNsJoSuQo/OCaM71MR5zLFHu/HvoGQ9DviBmw3ByD0mwEYuxOdhBu8ErIO91N
        gOAwALFnFG0HIn3GaB8XO+1Mcijph/SqNg2KgjhyD7ZxtF9lY4cWxsbAJTssViEVbT/woJjAUMq0M2YnEByxm0m22THTdKoQE3a0
        64iBDVzhrBCYsDf6LNv0xLw8yo0CPUUjtTyho+YVQ36tCz3ujH0dwymmmXLYRlCZOMTf747uHm7Pv58+UP6/Hqen58vLe+Qfnm8/
        nZ9OH7ZvyH4+3z5/Pl+8/tPj5d73W/k43Z/vf4gXUx8/+pYYO4542fz638Pz58/fHx99pZbjK5sC555glBK/X97+vr327YPVB8e7
        nyP7epVKmWJIEvJw+poQYqTOJN/vUqK57wqwb+ETxII/X5ct/3fZEjOjrSi0yi6XTc4cqy+Uoox+a1/+vwsNtQIo9iUUDLRdiA6T
        sABCkUtm/7WQLzQf/3OO16p/fr7+9Hjt+8TTh6fL85kInC+/nm+vn24+4XgePN1cLne/3nz+Eq8RH/yfANz13XvJ0+Pl7tPdg9/x
        yE+Xm/tzfH53XyHszw8/n28ut6//A4EvFvPLr8KvP04P8egp3m6esPHn8+X8+hr4ZdRb1LaGL1/RciDiZWAFm+90X15anj60r9/H
        G3DXbf5i418uj58u5y9C7uvXr/8Dt5QB9A==
    expect:
      - survives: 1s
